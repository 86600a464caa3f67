import type { ParserKind } from "@sc/core/scripts";

/** A script to analyse. */
export interface Script {
  readonly parser: ParserKind;
  /** Absolute. */
  readonly path: string;
  readonly text: string;
  /**
   * The text of a file that the script may import, by absolute path; `undefined` for one that is
   * not to be read. It is asked only where a Commander program is incomplete without its imports.
   */
  readonly readImport?: (path: string) => string | undefined;
}
