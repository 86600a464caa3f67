import { existsSync } from "node:fs";
import type { Diagnostic } from "@sc/core/lite";
import { loadDotenv } from "#libraries";
import { readText } from "./read-files.js";
import { lookUp } from "./values.js";

const MAX_BYTES = 64 * 1024;

/** A variable and the place that keeps it, with its value or the reason why it gives none. */
export interface HeldVariable {
  readonly file: string;
  /** The dotted path in `openclaw.json`. */
  readonly setting?: string;
  readonly value?: string;
  readonly problem?: string;
}

/** Looks up variables in a `.env` file, which is read on first use with the parser that OpenClaw uses. */
export function envFileReader(file: string): (name: string) => HeldVariable | undefined {
  const faults: Diagnostic[] = [];
  let variables: Record<string, string> | undefined;
  return (name) => {
    variables ??= readVariables(file, faults);
    if (faults[0]) return { file, problem: `the file can't be read (${faults[0].code})` };
    const value = lookUp(variables, [name]);
    return typeof value === "string" && value.trim() ? { file, value } : undefined;
  };
}

function readVariables(file: string, faults: Diagnostic[]): Record<string, string> {
  const text = existsSync(file) ? readText(file, faults, MAX_BYTES) : undefined;
  // dotenv 17 takes quadratic time over a long run of blank lines.
  return text ? loadDotenv().parse(text.replace(/\s{100,}/g, "\n")) : {};
}
