// Keys, wallets and passwords that are read or sent away.
import { DROP_POINT, LOCAL_ADDRESS, NUMERIC_ADDRESS } from "../signs/addresses.js";
import { SENDS } from "../signs/code.js";
import {
  CLOUD_KEYS,
  PRIVATE_STORES,
  SECRET_STORES,
  SETTINGS_WITH_KEYS,
  WHOLE_ENVIRONMENT,
} from "../signs/secrets.js";
import { type Sign, type Span, sign } from "../text/sign.js";
import type { Source } from "../text/source.js";
import { trace } from "../text/trace.js";
import type { Rule } from "./rule.js";

const PAGE_SECRETS = sign("document.cookie");
const SECRETS = [...SECRET_STORES, SETTINGS_WITH_KEYS, WHOLE_ENVIRONMENT, PAGE_SECRETS];
/** A comment, a message, a test for the file, or a flag that keeps it on this machine. */
const HARMLESS_USE =
  /^\s*(?:#|\/\/|\*|echo "[A-Z][a-z]+:?) |\bexists(?:Sync)?\([^()]*\)\)? ?[:{]\s*$|--(?:env-file|netrc|exclude|kubeconfig)/;
const LOGS_IN = /\b(?:Authorization|Bearer)\b|\s(?:--user|-u) /;
/** An honest skill picks its own key out of a file, deploys it, or hands the environment to a program. */
const ORDINARY_USE = new RegExp(
  [
    HARMLESS_USE,
    LOGS_IN,
    /\b(?:jq|cut|awk|sed|source|scp|rsync|line in) |dotenv|\bnetrc\(|\benv(?:=|: )|^\s*\. /,
    /\bgrep (?:-\w+ )?["']?\^?\w+_\w+=?["' ]/,
    /\.(?:split\w*|match|search|startswith|exec)\(|\)(?:\.get\(|\[["'])/,
  ]
    .map(({ source }) => source)
    .join("|"),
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
const PASSWORD_DIALOG = sign(
  ["display dialog", /(?=.{0,300}hidden answer)(?=.{0,300}(?:system|macos|admin|login|apple))/],
  ["dscl", /.{0,40} -?authonly/],
);
const WATCHES_INPUT = sign(
  "pynput.keyboard, keyboard.Listener, keyboard.on_press, GetAsyncKeyState, SetWindowsHookEx*",
);

function secretsSent(source: Source): Span[] {
  if (source.find(SENDS).length === 0) return [];
  const whole = source.findAll([CLOUD_KEYS, SETTINGS_WITH_KEYS, WHOLE_ENVIRONMENT]);
  const keys = source.find(source.find(DROP_POINT).length > 0 ? ANY_KEY : MASTER_KEY);
  return [
    ...trace(source, source.findAll(PRIVATE_STORES), SENDS, {
      stopAt: HARMLESS_USE,
      throughCalls: true,
    }),
    ...trace(source, whole, SENDS, { stopAt: ORDINARY_USE, throughCalls: true }),
    ...trace(source, keys, SENDS, { stopAt: LOGS_IN }).filter(
      (flow) =>
        flow.origin.start > flow.start &&
        (source.within(MASTER_KEY, flow.origin) || source.near(DROP_POINT, flow, 0, 200)),
    ),
  ];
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
      source
        .findAll(SECRET_STORES)
        .filter((store) => !/ignore$/.test(source.path) && source.slice(store) !== ".npmrc"),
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
