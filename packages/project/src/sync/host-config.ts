import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import {
  type Diagnostic,
  type HostLayout,
  isObject,
  type JsonObject,
  messageOf,
  ScError,
  type SettingEdit,
} from "@sc/core/lite";
import { readTextFile, replaceFile } from "@sc/core/system";
import { editJson } from "../files/edit-json.js";
import { invalidValue, parseJson } from "../files/json-file.js";

/** What `--host-config` changes. */
export interface SettingsPlan {
  readonly file: string;
  readonly action: "create" | "update" | "unchanged";
  /** The dotted keys that get a new value. The values may be secrets, and are not shown. */
  readonly keys: readonly string[];
}

export interface SettingsChange {
  readonly plan: SettingsPlan;
  readonly text: string;
  readonly diagnostics: readonly Diagnostic[];
}

/** The host's settings file with the layout's edits. All else in it is kept, to the character. */
export function planSettings(file: string, layout: HostLayout): SettingsChange {
  const exists = existsSync(file);
  const old = exists ? readTextFile(file) : "";
  const isBlank = old.trim() === "";
  const before = isBlank ? {} : parseJson(old, file);
  if (!isObject(before)) throw invalidValue({ file, text: old, value: before }, [], "an object");

  const { value: edits = [], diagnostics = [] } = askExporter(layout, before, file) ?? {};
  const changing = edits.filter((edit) => !isDeepStrictEqual(before, withEdit(before, edit)));
  const after = changing.reduce(withEdit, before);
  const text = isBlank ? `${JSON.stringify(after, null, 2)}\n` : editJson(old, before, after);
  if (!isDeepStrictEqual(parseJson(text, file), after)) {
    const hint = "Look for a key that is written twice.";
    throw new ScError("config/invalid-json", "The file can't be edited safely.", { file, hint });
  }
  const action = changing.length === 0 ? "unchanged" : exists ? "update" : "create";
  return {
    plan: { file, action, keys: changing.map(({ path }) => path.join(".")) },
    text,
    diagnostics,
  };
}

/** Plans again from the file as it is now, which the host may have saved meanwhile, and writes it. */
export function applySettings(file: string, layout: HostLayout): void {
  const { plan, text } = planSettings(file, layout);
  if (plan.action === "unchanged") return;
  try {
    mkdirSync(dirname(file), { recursive: true });
    // The host will keep its API keys there.
    replaceFile(file, text, { durable: true, mode: plan.action === "create" ? 0o600 : undefined });
  } catch (cause) {
    const message = `The file can't be written, and is as it was: ${messageOf(cause)}`;
    throw new ScError("config/unwritable", message, { file, cause });
  }
}

function askExporter(layout: HostLayout, current: JsonObject, file: string) {
  try {
    return layout.settings?.(current);
  } catch (cause) {
    if (!ScError.is(cause)) throw cause;
    throw new ScError(cause.code, cause.message, { file, hint: cause.diagnostic.hint, cause });
  }
}

function withEdit(object: JsonObject, { path: [key, ...rest], value }: SettingEdit): JsonObject {
  if (key === undefined) return object;
  const inner = isObject(object[key]) ? object[key] : {};
  return { ...object, [key]: rest.length === 0 ? value : withEdit(inner, { path: rest, value }) };
}
