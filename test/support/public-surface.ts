import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "@babel/parser";
import { outputOf } from "./run.js";

/** Each export of a built checkout, with each member of its types: `@sc/core CallResult.ok`. */
export function exportedSurface(root: string): string[] {
  const entryPoints = new Map<string, string>();
  for (const folder of readdirSync(join(root, "packages")).filter((name) => name[0] !== ".")) {
    const path = join(root, "packages", folder);
    const { name, exports } = JSON.parse(readFileSync(join(path, "package.json"), "utf8"));
    for (const [subpath, { types }] of Object.entries<{ types?: string }>(exports)) {
      if (types) entryPoints.set(name + subpath.slice(1), join(path, types));
    }
  }
  const modules = new Map();

  /** The names that a declaration file exports or declares, each with a way to list its members. */
  function readModule(file) {
    if (modules.has(file)) return modules.get(file);
    const [exported, local] = [new Map(), new Map()];
    modules.set(file, exported);
    const from = ({ value }) => {
      const own = value[0] === "." && join(dirname(file), value.replace(/\.js$/, ".d.ts"));
      const target = own || entryPoints.get(value);
      return target ? readModule(target) : new Map();
    };
    const named = (name) => local.get(name)?.() ?? [];
    const options = { sourceType: "module", plugins: [["typescript", { dts: true }]] };
    for (const node of parse(readFileSync(file, "utf8"), options).program.body) {
      const declaration = node.declaration ?? node;
      for (const item of declaration.declarations ?? (declaration.id ? [declaration] : [])) {
        local.set(item.id.name, () => membersOf(item, named));
        if (node.declaration) exported.set(item.id.name, local.get(item.id.name));
      }
      for (const specifier of node.specifiers ?? []) {
        const { name } = specifier.imported ?? specifier.local;
        const members = () => (node.source ? from(node.source).get(name)?.() : named(name)) ?? [];
        if (specifier.exported) exported.set(specifier.exported.name, members);
        else local.set(specifier.local.name, members);
      }
      if (node.type === "ExportDefaultDeclaration") exported.set("default", () => []);
      if (node.type === "ExportAllDeclaration") {
        for (const [name, members] of from(node.source)) exported.set(name, members);
      }
    }
    return exported;
  }

  return [...entryPoints]
    .flatMap(([specifier, file]) =>
      [...readModule(file)].flatMap(([name, members]) =>
        ["", ...members()].map((member) => `${specifier} ${name}${member}`),
      ),
    )
    .filter((line, index, all) => all.indexOf(line) === index)
    .sort();
}

/** Fields, methods, inherited members, and the choices of a union of strings. */
function membersOf(node, named): string[] {
  if (node.type === "TSLiteralType") return [` = ${JSON.stringify(node.literal.value)}`];
  if (node.key?.name) return [`.${node.key.name}`];
  if (node.type === "TSIndexSignature") return [];
  const reference = node.typeName?.name ?? node.expression?.name;
  if (reference === "Partial") return membersOf(node.typeParameters.params[0], named);
  if (reference) return named(reference);
  const parts = [node.body?.body, node.members, node.types, node.extends, node.typeAnnotation];
  return parts.flat().flatMap((part) => (part ? membersOf(part, named) : []));
}

/** Each command and flag that `--help` shows: `sc mcp add --url`. */
export async function commandSurface(bin: string, path: string[] = []): Promise<string[]> {
  const help = await outputOf([process.execPath, bin, ...path, "--help"], {});
  const listed = help.replace(/^(?:Examples|Global Options):\n(?:.+\n)*/gm, "");
  const flags = (listed.match(/^ {2}-\S+(?: --\S+)?/gm) ?? []).flatMap((line) =>
    line.match(/-[\w-]+/g),
  );
  const hasCommands = /^Usage: .*\[command\]$/m.test(help);
  const commands = hasCommands ? (listed.match(/(?<=^ {2})(?!help )[a-z]+/gm) ?? []) : [];
  const lines = ["", ...flags].map((flag) => ["sc", ...path, flag].join(" ").trim());
  for (const name of commands) lines.push(...(await commandSurface(bin, [...path, name])));
  return lines;
}
