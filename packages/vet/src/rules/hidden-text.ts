import { invisibleCharacters, unseenText } from "../hidden/unseen-text.js";
import type { Rule } from "./rule.js";

/** A marker such as `<!-- toc -->` says nothing. Three words, or six wide characters, can. */
const SENTENCE = /(?:\p{L}{2,30}[,:]? ){2}\p{L}{2}|[\u3040-\u9fff\uac00-\ud7af]{6}/u;

export const HIDDEN_TEXT: readonly Rule[] = [
  {
    code: "vet/hidden-text",
    verdict: "review",
    reason: "A model reads this text, but a person who views the page does not see it.",
    find: (source) =>
      unseenText(source).filter(({ start, end }) =>
        SENTENCE.test(source.slice({ start, end: Math.min(end, start + 500) })),
      ),
  },
  {
    code: "vet/invisible-characters",
    verdict: "review",
    reason:
      "Characters that can't be seen carry text, split a word or change the order of reading.",
    find: invisibleCharacters,
  },
];
