import { isLayoutPath, ScError } from "@sc/core/lite";

/** Where skills come from. */
export interface Source {
  readonly type: "git" | "archive" | "folder";
  /** What is fetched: a URL, which may hold a credential, or an absolute path. */
  readonly address: string;
  /** The address with no credential, for the lock and for output. */
  readonly shown: string;
  /** A branch, a tag or a commit. By default, the repository's own default branch. */
  readonly ref?: string | undefined;
  /** The folder inside the source to look in, with `/`. Empty for the top. */
  readonly path: string;
  /** A web page's ref and path, as one list. Only the repository knows where the ref ends. */
  readonly page?: readonly string[] | undefined;
  /** The skill that `owner/repo@skill` names. */
  readonly skill?: string | undefined;
}

export const ARCHIVE = /\.(?:zip|skill|tar|tgz|tar\.gz|tar\.bz2)$/i;

/** What git would take for an option, a refspec, a pattern or a range. */
const NOT_A_REF = /^[-+]|[\s\p{Cc}:~^?*[\\]|\.\.|@\{|^$/u;

/** `source`, if neither its ref nor its path could be taken for something else. */
export function checkedSource(source: Source): Source {
  const { ref, path, page } = source;
  if ([ref, page?.[0]].some((name) => name !== undefined && NOT_A_REF.test(name))) {
    throw invalidAddress("has a ref that is no branch, tag or commit");
  }
  if ([path, page?.join("/")].some((inner) => inner && !isLayoutPath(inner))) {
    throw invalidAddress("has a path that leads out of it");
  }
  return source;
}

/** The message does not repeat the address, as one that can't be read may hide a password anywhere. */
export function invalidAddress(fault: string): ScError {
  return new ScError("sources/invalid-address", `The source's address ${fault}.`, {
    hint: "Give a git URL, owner/repo, a .zip, .skill or .tar.gz file or URL, or a folder.",
  });
}
