import { unescape as decode } from "node:querystring";
import { ARCHIVE, invalidAddress, type Source } from "./source.js";

/** Hosts where a repository is always `owner/name`, so that what follows is inside it. */
const TWO_LEVEL_HOSTS = ["github.com", "bitbucket.org", "codeberg.org"];
/** The words before the ref in the pages of GitHub, GitLab, Gitea and Bitbucket. */
const PAGE =
  /^(?:-\/)?(?:tree|blob|raw|src|commit)\/(?:(?:branch|tag|commit|refs\/(?:heads|tags))\/)?(.+)$/;
/** The query keys that only pick a file. Any other may be a token or a signature. */
const HARMLESS_KEYS = /^(?:ref|ref_type|sha|path|slug|version|format|raw|dl|inline|download)$/;

/** Reads an http(s), ssh or git URL: a repository, a folder or page of one, or an archive. */
export function readWebAddress(address: string): Source {
  if (!URL.canParse(address)) throw invalidAddress("is not a valid URL");
  const url = new URL(address);
  if (!/^[\w[]/.test(url.hostname) || url.username.startsWith("-")) {
    throw invalidAddress("has no valid host");
  }
  const isWeb = url.protocol.startsWith("http");
  if (isWeb && ARCHIVE.test(url.pathname)) {
    // A file's page stands for the file.
    url.pathname = url.pathname.replace(/^(\/[^/]+\/[^/]+|.+\/-)\/blob\//, "$1/raw/");
    return { type: "archive", address: url.href, shown: withoutCredentials(url), path: "" };
  }

  const parts = url.pathname.split("/").filter(Boolean);
  if (url.hostname === "raw.githubusercontent.com") parts.splice(2, 0, "raw");
  url.hostname = url.hostname.replace(
    /^(?:www\.github|raw\.githubusercontent)\.com$/,
    "github.com",
  );
  const length = repositoryLength(parts, url.hostname, isWeb);
  const below = parts.slice(length).map((part) => decode(part));
  const page = isWeb ? splitPage(below) : undefined;
  url.pathname = parts.slice(0, length).join("/");
  // One repository has one address, however it was typed.
  if (url.hostname === "github.com" && !url.pathname.endsWith(".git")) url.pathname += ".git";
  url.search = "";
  const path = page ? "" : below.join("/");
  return { type: "git", address: url.href, shown: withoutCredentials(url), path, page };
}

/** The ref and the path of a page such as `tree/main/skills/tea`, if these parts are one. */
export function splitPage(parts: readonly string[]): string[] | undefined {
  return PAGE.exec(parts.join("/"))?.[1]?.split("/");
}

/** How many parts of the path name the repository. */
function repositoryLength(parts: readonly string[], host: string, isWeb: boolean): number {
  if (TWO_LEVEL_HOSTS.includes(host)) return 2;
  const named = parts.findIndex((part) => part.endsWith(".git"));
  if (named >= 0) return named + 1;
  // Groups nest on GitLab, and one may well be called "src".
  const isPageStart = (part: string, index: number) =>
    index > 0 && index < parts.length - 1 && (/^(?:-|tree|blob)$/.test(part) || isGiteaPage(index));
  const isGiteaPage = (index: number) =>
    /^(?:src|raw)\/(?:branch|tag|commit)$/.test(parts.slice(index, index + 2).join("/"));
  const start = isWeb ? parts.findIndex(isPageStart) : -1;
  return start < 0 ? parts.length : start;
}

/** On the web, the user name is often the token. In ssh it is only the account, such as `git`. */
function withoutCredentials(address: URL): string {
  const url = new URL(address);
  url.password = "";
  if (url.protocol !== "ssh:") url.username = "";
  for (const key of new Set(url.searchParams.keys())) {
    if (!HARMLESS_KEYS.test(key)) url.searchParams.delete(key);
  }
  return url.href;
}
