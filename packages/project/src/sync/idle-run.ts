import { createHash } from "node:crypto";
import { lstatSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Diagnostic, HostLayout, SkillDefinition } from "@sc/core/lite";
import { FileStamps } from "@sc/core/system";
import type { SyncPlan } from "@sc/sync";

const require = createRequire(import.meta.url);

/** What a sync has to tell, with the exporter's diagnostics among the plan's. */
export interface Outcome extends SyncPlan {
  readonly notes: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

/** All that decides what a built-in exporter's sync finds, but for the state of the files. */
export interface RunInputs {
  readonly format: string;
  readonly to: string;
  readonly skills: readonly SkillDefinition[];
  /** The other tools, and every option and setting that counts, as JSON. */
  readonly rest: unknown;
}

interface Remembered {
  readonly outcome: Outcome;
  /** Relative to the root. */
  readonly written: readonly string[];
}

/**
 * Remembers a sync that found nothing to do. While no source, written file, option or part of sc
 * itself differs, the next finds the same, and need not describe every skill to learn that.
 */
export class IdleRun {
  readonly #inputs: RunInputs;
  readonly #file: string;

  constructor(inputs: RunInputs, cacheDir: string) {
    const name = createHash("sha256").update(inputs.to).digest("hex").slice(0, 32);
    this.#inputs = inputs;
    this.#file = join(cacheDir, "sync", `${name}-${inputs.format}.txt`);
  }

  recall(): Outcome | undefined {
    try {
      const [digest, text = ""] = readFileSync(this.#file, "utf8").split("\n");
      const remembered: Remembered = JSON.parse(text);
      return this.#digest(text, remembered) === digest ? remembered.outcome : undefined;
    } catch {
      // The cache is absent or damaged, or a file is gone.
      return undefined;
    }
  }

  remember(outcome: Outcome, { folders }: HostLayout): void {
    const isIdle = outcome.folders.every(({ action }) => action === "unchanged");
    if (!isIdle || outcome.diagnostics.some(({ severity }) => severity === "error")) return;
    const written = folders.flatMap(({ name, files }) =>
      files.map(({ path }) => `${name}/${path}`),
    );
    const text = JSON.stringify({ outcome, written } satisfies Remembered);
    try {
      const digest = this.#digest(text, { outcome, written });
      if (digest === undefined) return;
      mkdirSync(dirname(this.#file), { recursive: true });
      writeFileSync(this.#file, `${digest}\n${text}`);
    } catch {
      // The next run does the work again.
    }
  }

  /** It covers the remembered text too, so damage to that is a mismatch. */
  #digest(text: string, { outcome: { root }, written }: Remembered): string | undefined {
    const { format, skills, rest } = this.#inputs;
    const stamps = new FileStamps(performance.timeOrigin);
    // A build or an install replaces each package's files together.
    const packages = ["@sc/core/skill-folder", "@sc/loader", "@sc/sync", `@sc/export-${format}`];
    const code = [fileURLToPath(import.meta.url), ...packages.map((name) => require.resolve(name))];
    for (const path of [...code, root, join(root, ".sc-manifest.json")]) stamps.add(statSync(path));
    for (const path of written) stamps.add(lstatSync(`${root}/${path}`));
    for (const { path, files } of skills) {
      for (const file of files) stamps.add(statSync(`${path}/${file}`));
    }
    if (!stamps.isSettled) return undefined;
    const found = skills.map(({ id, file, files, nested, skipped }) => [
      id,
      file,
      files,
      nested,
      skipped,
    ]);
    return createHash("sha1")
      .update(JSON.stringify([rest, found]))
      .update(text)
      .update(stamps.bytes)
      .digest("hex");
  }
}
