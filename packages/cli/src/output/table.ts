import { printableLine } from "@sc/core/lite";
import stringWidth from "string-width";
import type { Terminal } from "../terminal.js";

const GAP = "  ";
/** One very long name should not push every description off the screen. */
const WIDEST_ALIGNED = 36;
const WIDEST_LAST = 100;
const NARROWEST_LAST = 20;

/** Prints aligned rows under their headings. The last column is cut to fit. */
export function printTable(
  terminal: Terminal,
  headings: readonly string[],
  rows: readonly (readonly string[])[],
): void {
  if (rows.length === 0) return;
  const cells = [headings, ...rows].map((row) => row.map(printableLine));
  const widths = headings.slice(0, -1).map((_, column) =>
    cells.reduce((widest, row) => {
      const width = widthOf(row[column] ?? "");
      return width > WIDEST_ALIGNED ? widest : Math.max(widest, width);
    }, 0),
  );
  const { bold, dim } = terminal.colors;
  const lines = cells.map((row, index) => {
    const aligned = widths.map((width, column) => pad(row[column] ?? "", width) + GAP);
    const room = Math.min(WIDEST_LAST, terminal.width - widthOf(aligned.join("")));
    const [first = "", ...rest] = [
      ...aligned,
      cut(row.at(-1) ?? "", Math.max(room, NARROWEST_LAST)),
    ];
    return index === 0 ? dim(first + rest.join("")) : (bold(first) + rest.join("")).trimEnd();
  });
  terminal.print(lines.join("\n"));
}

function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text);
}

function pad(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - widthOf(text)));
}

function cut(text: string, width: number): string {
  const kept = [...text.slice(0, 2 * width + 2)].slice(0, width + 1);
  if (widthOf(kept.join("")) <= width && kept.join("") === text) return text;
  for (let excess = 1; excess > 0; excess = widthOf(kept.join("")) - (width - 1)) {
    kept.length -= Math.ceil(excess / 2);
  }
  return `${kept.join("").trimEnd()}…`;
}
