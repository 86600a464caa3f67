import { readFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { beforeAll, expect, test } from "vitest";
import { serveFiles } from "../support/archives.js";
import { isolatedEnv, sc } from "../support/cli.js";
import { skillFile, tempFolder, writeFiles } from "../support/folders.js";
import { outputOf } from "../support/run.js";
import { readTree } from "../support/snapshot.js";
import { installHosts, PYTHON } from "./python/environment.js";
import { pathWith, startRegistries } from "./setup/registries.js";
import { newRepository, serveRepository } from "./setup/repositories.js";

beforeAll(installHosts);

const SKILLS = {
  "skills/milk/SKILL.md": skillFile("milk"),
  "skills/tea/SKILL.md": skillFile("tea", {
    more: `metadata: ${JSON.stringify({ openclaw: { requires: { env: ["TEA_KEY"] } } })}`,
    body: "```sh\nsh {baseDir}/scripts/brew.sh\n```",
  }),
  "skills/tea/requirements.txt": "teapot>=2\n",
  "skills/tea/scripts/brew.sh": 'cd "$(dirname "$0")" && python3 brew.py && node pour.mjs\n',
  "skills/tea/scripts/brew.py":
    'import os, teapot\nprint("brewed", teapot.BREW, "with a key of", len(os.environ["TEA_KEY"]))\n',
  "skills/tea/scripts/pour.mjs": 'import { size } from "teacup";\nconsole.log("poured", size);\n',
};
const BREWED = "brewed green with a key of 6\npoured large";

/** A model that reads the skill, runs the command that it shows, and repeats the output. */
async function scriptedModel(request, response) {
  const { messages, stream } = await json(request);
  const results = messages.filter(({ role }) => role === "tool").map(({ content }) => content);
  const call = (name, args) => ({
    tool_calls: [
      { index: 0, id: name, type: "function", function: { name, arguments: JSON.stringify(args) } },
    ],
  });
  const steps = [
    () => call("read_file", { path: "skills/tea/SKILL.md" }),
    () => call("exec", { command: /```sh\n(?:\d+\| )?(.*)/.exec(results[0])[1] }),
    () => ({ content: `It said: ${results[1]}` }),
  ];
  const message = { role: "assistant", ...steps[results.length]() };
  const choice = { index: 0, finish_reason: message.tool_calls ? "tool_calls" : "stop" };
  const reply = JSON.stringify({
    choices: [{ ...choice, [stream ? "delta" : "message"]: message }],
  });
  response.writeHead(200, { "content-type": stream ? "text/event-stream" : "application/json" });
  response.end(stream ? `data: ${reply}\n\ndata: [DONE]\n\n` : reply);
}

test("six commands take a skill from a git URL to a nanobot turn, and the lock to a second person", async () => {
  const repository = newRepository(SKILLS);
  const { url } = await serveRepository(repository);
  const registries = await startRegistries();
  const PATH = pathWith({ programs: ["git", "bwrap"] });
  const person = (files) => {
    const [cwd, HOME] = [tempFolder(files), tempFolder()];
    const env = { PATH, HOME, ...registries.env };
    async function type(line, { input, code = 0 } = {}) {
      const result = await sc(line.split(" "), { cwd, env, input });
      expect(result.code, `${line}\n${result.stdout}${result.stderr}`).toBe(code);
      return result;
    }
    return { cwd, HOME, type };
  };

  const { cwd, HOME, type } = person();
  await type(`add ${url} --skill tea`);
  const {
    json: [diagnosis],
  } = await type("doctor tea --json", { code: 1 });
  const unmet = diagnosis.needs.filter(({ met }) => !met).map(({ name }) => name);
  expect(unmet.sort()).toEqual(["TEA_KEY", "teacup", "teapot"]);
  await type("setup tea --yes");
  await type("env set tea TEA_KEY", { input: "s3cret\n" });
  await type("allow tea --yes");
  await type(`sync nanobot --to ${HOME}/.nanobot/workspace --exec`);
  expect((await type("doctor tea --json")).json[0].state).toBe("ready");
  expect((await type("call skill:tea brew")).stdout).toContain(BREWED);

  const model = await serveFiles({ "/v1/chat/completions": scriptedModel });
  writeFiles(HOME, {
    ".nanobot/config.json": {
      providers: { custom: { apiKey: "none", apiBase: `${model.url}/v1` } },
      agents: { defaults: { provider: "custom", model: "scripted" } },
    },
  });
  // nanobot would download a tokenizer. This proxy refuses that, and it then estimates.
  const env = isolatedEnv(HOME, { HOME, HTTPS_PROXY: model.url });
  const turn = [PYTHON, "-m", "nanobot", "agent", "--no-markdown", "--message", "Make tea."];
  expect(await outputOf(turn, { cwd: HOME, env })).toContain(`It said: ${BREWED}`);
  expect(JSON.stringify([readTree(cwd), readTree(join(HOME, ".nanobot"))])).not.toContain("s3cret");

  repository.commit({ "skills/tea/scripts/brew.py": "print('a later version')" });
  const shared = ["sc.json", "sc.lock.json"].map((name) => [name, readFileSync(join(cwd, name))]);
  const second = person(Object.fromEntries(shared));
  await second.type("add --setup --yes");
  expect(readTree(join(second.cwd, "skills"))).toEqual(readTree(join(cwd, "skills")));
  expect((await second.type("doctor tea --json", { code: 1 })).json[0].state).toBe("needs-you");
});
