import { callFailure, expectArgument } from "@sc/core/lite";
import { matchesPlugin } from "@sc/core/system";
import type { Call, PendingRun } from "../entries/entry.js";

/** Which scripts a model may run. With neither field, it may run none. */
export interface Consent {
  /** Globs of the plugins whose scripts run without asking, such as `skill:tea` or `skill:*`. */
  readonly allow?: readonly string[];
  /** Asks the person about any other script. */
  readonly confirm?: (run: PendingRun) => boolean | Promise<boolean>;
}

export function authorizer(consent: Consent): Call["authorize"] {
  expectArgument("allow", consent.allow ?? [], "an array");
  return async (run, { refusal }) => {
    if (consent.allow?.some((glob) => matchesPlugin(glob, run.plugin))) return undefined;
    if (!consent.confirm) return refusal ?? callFailure("call/not-allowed", howToAllow(run.plugin));
    if (await consent.confirm(run)) return undefined;
    return callFailure("call/declined", "The user chose not to run this command.");
  };
}

function howToAllow(plugin: string): string {
  return (
    `Nothing ran: the user has not allowed the scripts of ${plugin}. Tell them to start sc with ` +
    `--allow ${plugin}, or to add "${plugin}" to "allow" in sc.json.`
  );
}
