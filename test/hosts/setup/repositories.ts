import { execFileSync, spawn } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { serveFiles } from "../../support/archives.js";
import { tempFolder, writeFiles } from "../../support/folders.js";

const AUTHOR = ["-c", "user.name=Test", "-c", "user.email=test@example.org"];

/** A repository, `ann/teas.git` under `root`, with one commit on `main`. */
export function newRepository(files) {
  const root = tempFolder();
  const folder = join(root, "ann/teas.git");
  const env = { PATH: process.env.PATH, HOME: root };
  const git = (...args) =>
    execFileSync("git", [...AUTHOR, ...args], { cwd: folder, env, stdio: "pipe" })
      .toString()
      .trim();
  /** Commits these files, less those given as `undefined`, and gives the commit. */
  function commit(changes) {
    for (const [path, value] of Object.entries(changes)) {
      if (value === undefined) rmSync(join(folder, path), { recursive: true });
      else writeFiles(folder, { [path]: value });
    }
    git("add", "--all");
    git("commit", "--quiet", "--allow-empty", "--message", "Change");
    return git("rev-parse", "HEAD");
  }
  writeFiles(folder, files);
  git("init", "--quiet", "--initial-branch", "main");
  return { root, folder, git, commit, first: commit({}), url: `file://${folder}` };
}

/** Serves a repository over git's smart HTTP on the loopback address. `sent` counts the bytes. */
export async function serveRepository({ root, git }, { password } = {}) {
  git("config", "uploadpack.allowFilter", "true");
  const served = { url: "", sent: 0 };
  async function backend(request, response) {
    if (password && request.headers.authorization !== `Basic ${btoa(`ann:${password}`)}`) {
      return response.writeHead(401, { "www-authenticate": "Basic" }).end();
    }
    const [path, query = ""] = request.url.split("?");
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_PROTOCOL: request.headers["git-protocol"],
      HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
      CONTENT_TYPE: request.headers["content-type"],
      REQUEST_METHOD: request.method,
      PATH_INFO: path,
      QUERY_STRING: query,
    };
    const child = spawn("git", ["http-backend"], { env });
    request.pipe(child.stdin.on("error", () => {}));
    const output = await buffer(child.stdout);
    const end = output.indexOf("\r\n\r\n");
    const type = /Content-Type: (.*)/.exec(output.toString("latin1", 0, end))?.[1] ?? "text/plain";
    served.sent += output.length;
    response.writeHead(200, { "content-type": type }).end(output.subarray(end + 4));
  }
  const paths = ["info/refs", "git-upload-pack"].map((path) => [`/ann/teas.git/${path}`, backend]);
  served.url = `${(await serveFiles(Object.fromEntries(paths))).url}/ann/teas.git`;
  return served;
}
