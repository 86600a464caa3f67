import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { connect } from "../../packages/cli/test/support/serve.js";
import { isolatedEnv, SC, sc } from "../support/cli.js";
import { skillFile, tempFolder, writeFiles } from "../support/folders.js";
import { outputOf } from "../support/run.js";
import { installBubblewrap } from "./confinement/bubblewrap.js";

beforeAll(installBubblewrap);

const PROBE = `const fs = require("node:fs");
const [action, target] = process.argv.slice(2);
const actions = {
  read: () => fs.readFileSync(target, "utf8"),
  write: () => fs.writeFileSync(target, "written") ?? "written",
  fetch: () => fetch(target).then((reply) => (reply.ok ? reply.text() : Promise.reject(reply.status))),
};
Promise.resolve().then(actions[action]).then(console.log);
`;

const probe = (name) => ({
  [`kit/${name}/SKILL.md`]: skillFile(name, { body: "`node {baseDir}/probe.js ACTION TARGET`" }),
  [`kit/${name}/probe.js`]: PROBE,
});

async function server(reply) {
  const requests = [];
  const listener = createServer(({ url }, response) => requests.push(url) && response.end(reply));
  await once(listener.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => listener.close().closeAllConnections());
  return { requests, host: `127.0.0.1:${listener.address().port}` };
}

test("two granted skills, called at once through one serve, each reach only their own", async () => {
  const [cwd, outside] = [tempFolder({ ...probe("tea"), ...probe("jam") }), tempFolder()];
  const HOME = tempFolder({ ".keys/pot": "the key" });
  const place = { cwd, env: { HOME } };
  const servers = { tea: await server("for tea"), jam: await server("for jam") };
  const { call } = await connect("stdio", ["--dir", "kit"], place);
  const ask = (skill, command) =>
    call("ext_call", { plugin: `skill:${skill}`, tool: "probe", args: { command } });
  expect(await ask("tea", "write early.txt")).toMatchObject({ isError: true });
  expect(existsSync(join(cwd, "early.txt"))).toBe(false);

  expect((await sc(["vet", "--dir", "kit"], place)).code).toBe(0);
  for (const [skill, { host }] of Object.entries(servers)) {
    await sc(["allow", skill, "--dir", "kit", "--network", host, "--yes"], place);
  }
  const pairs = ["tea", "jam"].flatMap((skill) => ["tea", "jam"].map((owner) => [skill, owner]));
  const replies = await Promise.all(
    pairs.map(([skill, owner]) => ask(skill, `fetch http://${servers[owner].host}/${skill}`)),
  );
  expect(replies.map(({ isError }) => isError)).toEqual([false, true, true, false]);
  expect(replies[1].text).toContain(`--network ${servers.jam.host}`);
  expect([servers.tea.requests, servers.jam.requests]).toEqual([["/tea"], ["/jam"]]);

  const key = join(HOME, ".keys/pot");
  const read = await ask("tea", `read ${key}`);
  expect(read.isError).toBe(true);
  expect(read.text).not.toContain("the key");
  for (const file of [join(outside, "note"), join(HOME, "note"), "kit/jam/note"]) {
    await ask("tea", `write ${file}`);
  }
  const notes = [outside, HOME, join(cwd, "kit/jam")].map((folder) => join(folder, "note"));
  expect(notes.filter((file) => existsSync(file))).toEqual([]);
  await ask("tea", "write note");
  expect(readFileSync(join(cwd, "note"), "utf8")).toBe("written");

  // The remedy works as printed, in another folder, and for the gateway that is running.
  const [, remedy] = /sc (allow .*)/.exec(read.text);
  await outputOf(["sh", "-c", `"$0" "$1" ${remedy} --yes`, process.execPath, SC], {
    cwd: outside,
    env: isolatedEnv(cwd, { HOME }),
  });
  expect((await ask("tea", `read ${key}`)).text).toContain("the key");
  expect((await ask("jam", `read ${key}`)).isError).toBe(true);

  writeFiles(cwd, { "kit/tea/probe.js": `${PROBE}// changed\n` });
  expect((await ask("tea", `read ${key}`)).text).toContain("has changed since it was granted");
});
