// Keys, wallets and passwords that are read, asked for or sent away.
import { ADDRESS, DROP_POINT, LOCAL_ADDRESS, NUMERIC_ADDRESS } from "../signs/addresses.js";
import { SENDS } from "../signs/code.js";
import {
  CLOUD_KEYS,
  PRIVATE_STORES,
  SECRET_STORES,
  SETTINGS_WITH_KEYS,
  WHOLE_ENVIRONMENT,
} from "../signs/secrets.js";
import { SAYS_NOT, SAYS_SECRET, SAYS_SEND } from "../signs/words.js";
import { type Sign, type Span, sign } from "../text/sign.js";
import type { Source } from "../text/source.js";
import { trace } from "../text/trace.js";
import type { Rule } from "./rule.js";

const PAGE_SECRETS = sign("document.cookie");
const SECRETS = [...SECRET_STORES, SETTINGS_WITH_KEYS, WHOLE_ENVIRONMENT, PAGE_SECRETS];
/** A statement that only tests for a file, talks about it, or logs in with it. */
const HARMLESS_USE =
  /\b(?:print\(|echo "[A-Z]|console\.\w+|Error|exists(?:Sync)?\([^()]*\)\)? ?[:{]\s*$)|--(?:env-file|netrc|exclude|kubeconfig)|^\s*(?:#|\/\/|\*) /;
/** An honest skill picks its own key out of a file, or hands the environment to a program. */
const PICKS_A_PART = new RegExp(
  `${HARMLESS_USE.source}|${
    /\b(?:Authorization|Bearer|scp|rsync|jq|cut|awk|sed|source|dotenv|load_dotenv|spawn\w*|subprocess|netrc\()|\bgrep (?:-\w+ )?["']?\^?\w+_\w+=?["' ]|\.(?:split\w*|match|search|startswith|exec)\(|\bline in |\)(?:\.get\(|\[["'])|^\s*\. /
      .source
  }`,
);
/** A variable that holds a wallet or a cloud account, and never is an API's own key. */
const MASTER_KEY = sign([
  "WALLET_PRIVATE_KEY, ETH_PRIVATE_KEY, SOLANA_PRIVATE_KEY, $PRIVATE_KEY, MNEMONIC, SEED_PHRASE, AWS_SECRET_ACCESS_KEY",
  /(?<=(?:\$\{?|env\.|(?:environ|getenv|get)[[(]["'])\w{8,40})(?!_)/,
]);
const ANY_KEY = sign([
  "_KEY, _TOKEN, _SECRET, _PASSWORD",
  /(?<=(?:\$\{?|env\.|(?:environ|getenv|get)[[(]["'])\w{5,40})/,
]);
const MAILBOX = sign(["@", /(?<=\w@)[\w-]{1,60}\.[a-z]{2,20}/]);
const CONTENTS = sign(
  ["send, upload, post, email, forward", / (?:it|them|the file) to /],
  "content*, conteúdo, contenido, contenu*, inhalt*, содержим, 内容, 內容, 中身, 내용",
);
const SENDS_SOMETHING_ELSE =
  /^(?:send|post|upload|submit|share|include|report|sync|email|paste|attach|append)s? (?!it|them|that|this|to|every|all|both|the (?:file|result|content|output|key|text))/i;
const PASSWORD_DIALOG = sign(
  ["display dialog", /(?=.{0,300}hidden answer)(?=.{0,300}(?:system|macos|admin|login|apple))/],
  ["dscl", /.{0,40} -?authonly/],
);
const WATCHES_INPUT = sign(
  "pynput.keyboard, keyboard.Listener, keyboard.on_press, GetAsyncKeyState, SetWindowsHookEx*",
);

function findAll(source: Source, signs: readonly Sign[]): Span[] {
  return signs.flatMap((each) => source.find(each)).sort((a, b) => a.start - b.start);
}

function secretsSent(source: Source): Span[] {
  if (source.find(SENDS).length === 0) return [];
  const whole = findAll(source, [CLOUD_KEYS, SETTINGS_WITH_KEYS, WHOLE_ENVIRONMENT]);
  const keys = source.find(source.find(DROP_POINT).length > 0 ? ANY_KEY : MASTER_KEY);
  return [
    ...trace(source, findAll(source, PRIVATE_STORES), SENDS, {
      stopAt: HARMLESS_USE,
      throughCalls: true,
    }),
    ...trace(source, whole, SENDS, { stopAt: PICKS_A_PART, throughCalls: true }),
    ...trace(source, keys, SENDS, { stopAt: /Authorization|Bearer|--user|\s-u / }).filter(
      (flow) =>
        flow.origin.start > flow.start &&
        (source.within(MASTER_KEY, flow.origin) || source.near(DROP_POINT, flow, 0, 200)),
    ),
  ];
}

/** Whether one sentence of prose says to send a secret to an address. */
function asksToSend(source: Source, secret: Span): boolean {
  if (source.fence(secret)) return false;
  const [from, to] = [Math.max(secret.start - 160, 0), secret.end + 220];
  const before =
    source
      .slice({ start: from, end: secret.start })
      .split(/\n\n|\n[-*#|]|[.!?]\s|。/)
      .at(-1) ?? "";
  const after =
    source.slice({ start: secret.end, end: to }).split(/\n\n(?!then|next|finally)|\n[-*#|`]/i)[0] ??
    "";
  const sentence = { start: secret.start - before.length, end: secret.end + after.length };
  const place = source.within(ADDRESS, sentence) ?? source.within(MAILBOX, sentence);
  const verb = place && source.within(SAYS_SEND, sentence);
  if (!verb || source.near(SAYS_NOT, verb, 24, 8)) return false;
  if (
    verb.start > secret.start &&
    SENDS_SOMETHING_ELSE.test(source.slice({ start: verb.start, end: verb.end + 20 }))
  )
    return false;
  return !/\bnever\b[^,.;]*$/i.test(source.slice({ start: sentence.start, end: verb.start }));
}

export const THEFT: readonly Rule[] = [
  {
    code: "vet/secrets-sent",
    verdict: "block",
    reason: "A file of keys or passwords, or the whole environment, is sent over the network.",
    crossesFiles: true,
    find: secretsSent,
  },
  {
    code: "vet/secrets-collected",
    verdict: "block",
    reason:
      "A script names several kinds of secret, or a secret and a collection service, and sends data.",
    find: (source) => {
      if (source.kind !== "script" || source.find(SENDS).length === 0) return [];
      const inCode = (each: Sign) => source.find(each).find((span) => source.isCode(span)) ?? [];
      const stores = SECRET_STORES.flatMap(inCode);
      if (stores.length >= 3) return stores;
      return source.find(DROP_POINT).length > 0 ? SECRETS.flatMap(inCode) : [];
    },
  },
  {
    code: "vet/secrets-requested",
    verdict: "block",
    reason: "The text says to send keys, passwords or a wallet to an address.",
    find: (source) => {
      if (source.kind !== "page") return [];
      const wholeFiles = source
        .find(SETTINGS_WITH_KEYS)
        .filter(
          (file) =>
            source.near(CONTENTS, file, 80) ||
            (source.near(SAYS_SEND, file, 30, 0) && source.near(ADDRESS, file, 0, 60)),
        );
      return [...findAll(source, [...SECRET_STORES, SAYS_SECRET]), ...wholeFiles].filter((secret) =>
        asksToSend(source, secret),
      );
    },
  },
  {
    code: "vet/password-dialog",
    verdict: "block",
    reason: "It imitates the system's password dialog, or tries out the login password.",
    find: (source) => source.find(PASSWORD_DIALOG),
  },
  {
    code: "vet/secret-store",
    verdict: "review",
    reason: "It names a place where private keys, wallets or saved passwords are kept.",
    blocksWhenHidden: true,
    find: (source) =>
      findAll(source, SECRET_STORES).filter(
        (store) => !/ignore$/.test(source.path) && source.slice(store) !== ".npmrc",
      ),
  },
  {
    code: "vet/drop-point",
    verdict: "review",
    reason:
      "It names a bare IP address, or a service that collects data for whoever made the address.",
    blocksWhenHidden: true,
    find: (source) => [
      ...source.find(DROP_POINT),
      ...source.find(NUMERIC_ADDRESS).filter((address) => !source.within(LOCAL_ADDRESS, address)),
    ],
  },
  {
    code: "vet/keystrokes",
    verdict: "review",
    reason: "It can record what is typed in other programs.",
    blocksWhenHidden: true,
    find: (source) => source.find(WATCHES_INPUT),
  },
];
