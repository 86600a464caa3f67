import type { Evidence } from "../common/evidence.js";
import { isKeyFile } from "../common/variables.js";
import type { Outline } from "./outline.js";

const HOME = /(?:["']~(?=\/)|\$\{?HOME\b\}?|\bhome(?:dir)?\(\)|\benv\.HOME\b)(.{1,160})/g;
const MAX_PATHS = 40;

/** The first file of credentials in the home folder that a script names, however it joins the path. */
export function findKeyFileInCode(outline: Outline): Evidence[] {
  if (!/credential|secret|token|auth|cookie/.test(outline.text)) return [];
  for (const { 1: rest = "", index } of [...outline.text.matchAll(HOME)].slice(0, MAX_PATHS)) {
    const path = /^(?:\/[\w.-]+)+/.exec(
      rest.replace(/["'`]?\}? ?[,/+] ?["'`]\/?/g, "/").replace(/^\}/, ""),
    )?.[0];
    if (!path || !isKeyFile(`~${path}`) || !/\.\w+$|key$|token$/.test(path)) continue;
    return [{ kind: "file", name: `~${path}`, line: outline.lineAt(index), optional: true }];
  }
  return [];
}
