// Nothing marks a secret, so it is recognised by its name or by its form.

const SECRET_ENDING = /(key|token|secret|password|passwd|passphrase|credential)s?$/;
const SECRET_WORDS = new Set(
  `auth authorization authentication bearer cookie creds dsn jwt pass pat pin pw pwd session sig
   signature`.split(/\s+/),
);
/** A name with such an ending describes a secret and does not hold one: `TOKEN_FILE`, `AUTH_MODE`. */
const HARMLESS_ENDINGS = new Set(
  `count dir directory domain enabled endpoint env file folder format host id length limit
   method mode name path port prefix provider region scope scopes server size timeout ttl type uri
   url user username var version`.split(/\s+/),
);
const HARMLESS_STARTS = new Set(["max", "min", "no", "num", "skip", "sort", "use"]);
const SWITCH = /^(|true|false|yes|no|on|off|none|[01])$/i;
/** Text that a shell would expand refers to a secret, and is not one itself. */
const SUBSTITUTION = /^(\$[A-Z\d_]+$|\$[({]|`|%\w+%$)/;

/** The prefixes that issuers put on their tokens so that scanners find them, and a JWT's. */
export const ISSUED_TOKEN =
  /(?<![\w-])(?:(?:sk|xox[a-z]|xapp|glpat|tvly|pplx)-|(?:gh[pousr]|github_pat|[sr]k_(?:live|test)|hf|ntn|sbp|lin_api|gsk)_|AKIA|AIza|eyJ)[\w.=-]{12,}/g;

function wordsOf(name: string): string[] {
  const spaced = name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  return spaced.split(/[^a-z]+/).filter(Boolean);
}

/** True of names such as `API_KEY`, `--token`, `clientSecret` and `Authorization`. */
export function isSecretName(name: string): boolean {
  const words = wordsOf(name);
  if (HARMLESS_STARTS.has(words[0] ?? "") || name === "PWD") return false;
  if (words.includes("session") && words.at(-1) === "id") return true;
  return !endsHarmlessly(words) && mentionsSecret(words);
}

function endsHarmlessly(words: readonly string[]): boolean {
  return HARMLESS_ENDINGS.has(words.at(-1) ?? "");
}

function mentionsSecret(words: readonly string[]): boolean {
  return words.some((word) => SECRET_WORDS.has(word) || SECRET_ENDING.test(word));
}

/** Whether `value`, found under `name` if it has one, should be kept out of files and messages. */
export function isSecret(value: string, name = ""): boolean {
  if (SWITCH.test(value) || SUBSTITUTION.test(value)) return false;
  // Keys and credentials are often given as files, and passwords and tokens seldom.
  if (isFilePath(value) && !/(password|secret|token)$/i.test(name)) return false;
  if (isSecretName(name)) return true;
  const words = wordsOf(name);
  return looksRandom(value) && (mentionsSecret(words) || !endsHarmlessly(words));
}

function isFilePath(value: string): boolean {
  // Base64 may start with a slash too.
  if (/^\/[A-Za-z0-9+/]{19,}={0,2}$/.test(value) && /\d/.test(value) && /[A-Z]/.test(value)) {
    return false;
  }
  return /^(\.{0,2}\/|~\/|[A-Za-z]:[\\/])/.test(value);
}

/** Generated text mixes letters and digits far more often than names and versions do. */
function looksRandom(value: string): boolean {
  if (!/^[\w+=-]{20,}$/.test(value)) return false;
  if (/^[\da-f-]{32,}$/i.test(value)) return true;
  return value.split(/[_-]/).some((part) => {
    const changes = part.match(/\d(?=[A-Za-z])|[A-Za-z](?=\d)/g)?.length ?? 0;
    return part.length >= 12 && changes >= 3;
  });
}
