import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { sc } from "../support/cli.js";
import { skillFile, tempFolder } from "../support/folders.js";

const NETWORK_SETTING = /^(?:HF_ENDPOINT|NODE_EXTRA_CA_CERTS|(?:https?|no)_proxy)$/i;

test("the default model is downloaded, and finds a skill that shares no word with the query", async () => {
  const cwd = tempFolder({
    "skills/vet/SKILL.md": skillFile("vet", { description: "Advises on ill dogs and cats." }),
    "skills/pot/SKILL.md": skillFile("pot", { description: "Brews tea." }),
    "skills/wheels/SKILL.md": skillFile("wheels", { description: "Rents bicycles." }),
  });
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => NETWORK_SETTING.test(name)),
  );
  const search = (...args) => sc(["search", ...args, "--dir", "skills", "--json"], { cwd, env });
  expect((await search("my puppy is sick")).json).toEqual([]);

  const on = await search("--embeddings", "on");
  expect(on.code, on.stderr).toBe(0);
  expect(on.json).toMatchObject({ plugins: 3, embedded: 3 });
  expect((await search("my puppy is sick")).json[0].plugin).toBe("skill:vet");

  rmSync(on.json.model, { recursive: true });
  const { json, stderr } = await search("tea");
  expect(json[0].plugin).toBe("skill:pot");
  expect(stderr).toContain("sc search --embeddings on");
});
