import { brief } from "../reading/brief.js";
import type { Example } from "../usage/read-usage.js";

const VAGUE_HEADING =
  /^(?:(?:basic|common|cli|quick|advanced|core|available|key|example|more|other) )?(?:usage|examples?|commands?|start|reference|scripts?|tools?|setup|workflows?|how to use|how it works|getting started|overview|notes?|tips|operations|options|use cases|instructions|patterns|tasks|troubleshooting|configuration)$/i;
const READS_INPUT =
  /\bsys\.stdin\b(?!\.(?:isatty|fileno|reconfigure))|\bfileinput\b|(?<!input: ?)\b(?:process|Bun|Deno)\.stdin\b(?!\.(?:isTTY|setRawMode|pause))|\/dev\/stdin|readFileSync\(0\b|\$\(cat(?: -)?\)|\bSTDIN\b[.>]|\bARGF\b/;

/**
 * What a page says that these examples do: the comment or the text beside one, else their heading.
 * `others` are the examples of other tools, whose headings tell nothing of this one.
 */
export function summaryFromExamples(
  examples: readonly Example[],
  others: readonly Example[],
): string | undefined {
  const isTelling = (text: string | undefined) =>
    text !== undefined &&
    /\p{L}{2}/u.test(text) &&
    !/^(?:or|and|then|output|returns|examples?|e\.g)\b/i.test(text);
  const heading = examples.find(
    ({ heading: own }) =>
      isTelling(own) &&
      !VAGUE_HEADING.test(own ?? "") &&
      !others.some((other) => other.heading === own),
  )?.heading;
  const caption = examples.map((example) => example.caption).find(isTelling);
  const note = examples.map((example) => example.note).find(isTelling);
  // Of several examples under one heading, each comment describes only its own variant.
  const text = caption ?? (examples.length > 1 ? (heading ?? note) : (note ?? heading));
  return text && brief(text.charAt(0).toUpperCase() + text.slice(1), 200);
}

/** A sentence for a tool that takes text on its input; empty for any other. */
export function inputNote(examples: readonly Example[], source = ""): string {
  if (examples.some(({ readsInput }) => readsInput))
    return 'It reads standard input: give that text as "stdin".';
  const mayRead =
    (source.includes("stdin") || /STDIN|ARGF|fileinput|\$\(cat|readFileSync\(0/.test(source)) &&
    READS_INPUT.test(source);
  return mayRead ? 'Its script can read standard input: give any such text as "stdin".' : "";
}
