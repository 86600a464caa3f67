import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ScError } from "@sc/core/lite";
import { openProject } from "@sc/project";
import fc from "fast-check";
import { expect, test } from "vitest";
import { serveFiles } from "../../../test/support/archives.js";
import { tempFolder } from "../../../test/support/folders.js";

/** Notes the address and the ref that it is to fetch, and then fails as git does. */
const GIT = `#!/bin/sh
case "$*" in
  *ls-remote*) printf '0\\trefs/heads/feat\\n0\\trefs/heads/feat/x\\n' ;;
  *" fetch "*) for last; do :; done
    printf '%s\\n' "\${2#remote.origin.url=}" "$last" > "$SEEN"
    echo "fatal: unable to access '\${2#remote.origin.url=}'" >&2; exit 128 ;;
esac`;

/** Adds from an address with no network: git is a stand-in, and downloads end at a loopback proxy. */
async function adder() {
  const cwd = tempFolder({ "bin/git": GIT });
  const proxy = await serveFiles({});
  proxy.server.on("connect", (_request, socket) => socket.end("HTTP/1.1 403 No\r\n\r\n"));
  const seen = join(cwd, "seen");
  const env = { PATH: join(cwd, "bin"), SEEN: seen, ALL_PROXY: proxy.url };
  const project = openProject({ cwd, home: cwd, env });
  return async (address) => {
    rmSync(seen, { force: true });
    const error = await project.add(address).catch((thrown) => thrown);
    const fetched = existsSync(seen) ? readFileSync(seen, "utf8").trimEnd().split("\n") : [];
    return { error, fetched };
  };
}

const HUB = "https://github.com/ann/teas.git";

test.each([
  ["ann/teas", HUB, "HEAD"],
  [" ann/teas/skills/tea#v2 ", HUB, "v2"],
  ["ann/teas@tea", HUB, "HEAD"],
  ["github:ann/teas", HUB, "HEAD"],
  ["github.com/ann/teas/", HUB, "HEAD"],
  ["https://www.github.com/ann/teas?tab=readme-ov-file#readme", HUB, "HEAD"],
  ["https://github.com/ann/teas/tree/feat/x/skills/tea", HUB, "feat/x"],
  ["https://github.com/ann/teas/blob/feat/tea/SKILL.md?plain=1#L3", HUB, "feat"],
  ["https://raw.githubusercontent.com/ann/teas/refs/heads/feat/x/SKILL.md", HUB, "feat/x"],
  ["git+https://example.org/teas.git#feat%2Fx:tea", "https://example.org/teas.git", "feat/x"],
  [
    "https://example.org/a/src/teas/-/tree/v1/tea?ref_type=tags",
    "https://example.org/a/src/teas",
    "v1",
  ],
  ["https://example.org/ann/teas/src/branch/feat/x/tea", "https://example.org/ann/teas", "feat/x"],
  ["https://example.org/ann/teas.git//skills/tea", "https://example.org/ann/teas.git", "HEAD"],
  ["git@example.org:ann/teas.git/skills/tea#feat/x", "git@example.org:ann/teas.git", "feat/x"],
  ["ssh://git@example.org:2222/teas.git", "ssh://git@example.org:2222/teas.git", "HEAD"],
])("%s is fetched from %s at %s", async (address, url, ref) => {
  expect((await (await adder())(address)).fetched).toEqual([url, ref]);
});

test.each([
  ["", "sources/invalid-address"],
  ["ext::sh -c true", "sources/invalid-address"],
  ["ftp://example.org/teas.git", "sources/invalid-address"],
  ["ssh://-oProxyCommand=true/teas", "sources/invalid-address"],
  ["ann/teas#--upload-pack=true", "sources/invalid-address"],
  ["https://github.com/ann/teas/tree/main/..%2F..", "sources/invalid-address"],
  ["a".repeat(5000), "sources/invalid-address"],
  ["--upload-pack=true", "sources/not-found"],
  ["./absent/tea", "sources/not-found"],
  ["bin/absent", "sources/not-found"],
  ["downloads/tea.zip", "sources/not-found"],
])("%j is refused before git fetches", async (address, code) => {
  expect(await (await adder())(address)).toMatchObject({ error: { code }, fetched: [] });
});

test("any address gives a coded error, no option for git, and no password in the message", async () => {
  const add = await adder();
  const start = fc.constantFrom(
    ...[
      "https://",
      "ssh://",
      "git+http://",
      "HTTPS://",
      "ftp://",
      "",
      "github:",
      "file://",
    ].flatMap((scheme) => [
      `${scheme}tea.invalid/`,
      `${scheme}ann:s3cret@tea.invalid/`,
      `${scheme}ann:a/s3cret@`,
    ]),
  );
  const piece = fc.constantFrom(
    ..."/ / ann teas .git tree blob main - -- . .. # : :: @ ? % %2F %00 \\ é .zip SKILL.md * ~".split(
      " ",
    ),
    " ",
  );
  const property = fc.asyncProperty(
    start,
    fc.array(piece, { maxLength: 9 }),
    async (head, tail) => {
      const { error, fetched } = await add(head + tail.join(""));
      expect(ScError.is(error), String(error)).toBe(true);
      expect(JSON.stringify(error.diagnostic)).not.toContain("s3cret");
      for (const word of fetched) expect(word).not.toMatch(/^[-+]|^\w+::/);
    },
  );
  await fc.assert(property, { seed: 15, numRuns: Number(process.env.FUZZ_RUNS ?? 200) });
});
