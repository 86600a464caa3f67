import type { Reader } from "../reading/reader.js";
import { argparse } from "./argparse/reader.js";
import { commander } from "./commander/reader.js";

/** Every reader. The first that recognises a script reads it. */
export const READERS: readonly Reader[] = [argparse, commander];

/** The libraries that the readers parse with. Cached results end when one is upgraded. */
export const PARSER_LIBRARIES = ["@babel/parser", "@lezer/python", "unbash"];
