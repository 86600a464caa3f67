import type { Reader } from "../../reading/reader.js";

const IMPORT = /^[ \t]*(?:import|from) (?:rich_click|asyncclick|click|typer)\b/m;
const DECLARES = /^@[\w.]{0,40}(?:command|group|callback)\b|\btyper\.run\(/m;

/** Click, and Typer, which is built on it. */
export const click: Reader = {
  origin: "click",
  usesLibrary: true,
  recognises: ({ language, text }) =>
    language === "python" &&
    (text.includes("click") || text.includes("typer")) &&
    IMPORT.test(text) &&
    DECLARES.test(text),
  load: async () => (await import("./read-click.js")).readClick,
  spelling: {
    long: "equals",
    short: "separate",
    optionLike: "dash",
    unfitValues: "none",
    terminator: "first",
    order: "options-first",
    lists: "repeated",
    positionals: "in-order",
    positionalsBeforeSubcommand: true,
  },
};
