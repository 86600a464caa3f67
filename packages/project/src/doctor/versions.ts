const BOUND = /^(===?|[<>]=?|!=|~=|[~^]|)v?(\d+(?:\.\d+)*)(\.[*x])?/;

/**
 * Whether an installed version is within a PEP 440 specifier or an npm range. Only the release
 * numbers are compared, and a bound that is not a number, such as `latest`, accepts any version.
 */
export function satisfies(
  version: string | undefined,
  range: string | undefined,
  kind: string,
): boolean {
  const actual = version && numbersOf(/^\d+(?:\.\d+)*/.exec(version)?.[0] ?? "0");
  if (!actual || !range) return true;
  return range.split("||").some((choice) =>
    choice
      .replace(/(\S+) - /, ">=$1 <=")
      .replace(/([<>=~^]) +/g, "$1")
      .split(/[ ,]+/)
      .every((bound) => isWithin(actual, bound, kind === "node")),
  );
}

function isWithin(actual: readonly number[], bound: string, isNpm: boolean): boolean {
  const [, operator, digits, wildcard] = BOUND.exec(bound) ?? [];
  if (!digits) return true;
  const wanted = numbersOf(digits);
  const order = compare(actual, wanted, Math.max(actual.length, wanted.length));
  const shares = (length: number) => compare(actual, wanted, length) === 0;
  const isEqual = wildcard || isNpm ? shares(wanted.length) : order === 0;
  switch (operator) {
    case ">=":
      return order >= 0;
    case ">":
      return order > 0;
    case "<=":
      return order <= 0 || isEqual;
    case "<":
      return order < 0;
    case "!=":
      return !isEqual;
    case "~=":
      return order >= 0 && shares(wanted.length - 1);
    case "~":
      return order >= 0 && shares(Math.min(2, wanted.length));
    case "^":
      return order >= 0 && shares(wanted.findIndex(Boolean) + 1 || wanted.length);
    default:
      return isEqual;
  }
}

function compare(a: readonly number[], b: readonly number[], length: number): number {
  for (let index = 0; index < length; index++) {
    const difference = (a[index] ?? 0) - (b[index] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

function numbersOf(digits: string): number[] {
  return digits.split(".").map(Number);
}
