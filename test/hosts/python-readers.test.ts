import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { beforeAll, test, vi } from "vitest";
import { checkStyle, isInteger, namesOf } from "../../packages/scripts/test/generated-scripts.js";

beforeAll(() => {
  const folder = mkdtempSync(join(tmpdir(), "sc-typer-"));
  execFileSync("python3", ["-m", "venv", folder]);
  execFileSync(join(folder, "bin/pip"), ["install", "--quiet", "click", "typer"]);
  vi.stubEnv("PATH", join(folder, "bin") + delimiter + process.env.PATH);
  return () => rmSync(folder, { recursive: true });
}, 300_000);

const read = (name, code) => (isInteger(name) ? `int(${code})` : code);
const typeOf = (name) => (isInteger(name) ? "int" : "str");
const indent = (lines) => lines.map((line) => `    ${line}`);
const print = (verb, own) =>
  `print(json.dumps({"verb": "${verb}", ${namesOf(own)
    .map((name) => `"${name}": ${name}`)
    .join(", ")}}))`;
const positionals = ({ required, optional }, list) => [
  `if len(${list}) < ${required.length}:`,
  '    sys.exit("Usage: tea")',
  ...required.map((name, index) => `${name} = ${read(name, `${list}[${index}]`)}`),
  ...optional.map(
    (name) =>
      `${name} = ${read(name, `${list}[${required.length}]`)} if len(${list}) > ${required.length} else None`,
  ),
];
const declare = ({ options, switches }) => [
  ...options.map((name) => `${name} = None`),
  ...switches.map((name) => `${name} = False`),
  "words = []",
];

const BY_HAND = {
  "a loop with an index": (own) => [
    ...declare(own),
    "i = 0",
    "while i < len(args):",
    '    if args[i] in ("-h", "--help"):',
    "        return",
    ...own.options.flatMap((name) => [
      `    elif args[i] == "--${name}" and i + 1 < len(args):`,
      `        ${name} = ${read(name, "args[i + 1]")}`,
      "        i += 1",
    ]),
    ...own.switches.flatMap((name) => [
      `    elif args[i] == "--${name}":`,
      `        ${name} = True`,
    ]),
    "    else:",
    "        words.append(args[i])",
    "    i += 1",
    ...positionals(own, "words"),
  ],
  "searches of the list": (own) => [
    ...own.options.map(
      (name) =>
        `${name} = ${read(name, `args[args.index("--${name}") + 1]`)} if "--${name}" in args else None`,
    ),
    ...own.switches.map((name) => `${name} = "--${name}" in args`),
    ...positionals(own, "args"),
  ],
  "name=value": (own) => [
    ...declare(own),
    "for arg in args:",
    ...own.options.flatMap((name) => [
      `    if arg.startswith("${name}="):`,
      `        ${name} = ${read(name, 'arg.split("=", 1)[1]')}`,
      "        continue",
    ]),
    ...own.switches.flatMap((name) => [
      `    if arg == "--${name}":`,
      `        ${name} = True`,
      "        continue",
    ]),
    "    words.append(arg)",
    ...positionals(own, "words"),
  ],
};

const DISPATCH = [
  (verbs) => [
    "command = sys.argv[1]",
    ...verbs.flatMap((verb, index) => [
      `${index ? "el" : ""}if command == "${verb}":`,
      `    ${verb}(sys.argv[2:])`,
    ]),
  ],
  (verbs) => [
    `COMMANDS = {${verbs.map((verb) => `"${verb}": ${verb}`).join(", ")}}`,
    "COMMANDS[sys.argv[1]](sys.argv[2:])",
  ],
  (verbs) => [
    "what, *rest = sys.argv[1:]",
    "match what:",
    ...verbs.flatMap((verb) => [`    case "${verb}":`, `        ${verb}(rest)`]),
  ],
];

test.each(Object.keys(BY_HAND).map((style, index) => [style, index]))(
  "sys.argv gets what was asked for: %s",
  (style, index) =>
    checkStyle(
      "tea.py",
      "argv",
      (all) =>
        [
          "import json, sys",
          ...Object.entries(all).flatMap(([verb, own]) => [
            `def ${verb || "main"}(args):`,
            ...indent([...BY_HAND[style](own), print(verb, own)]),
          ]),
          'if __name__ == "__main__":',
          ...indent("" in all ? ["main(sys.argv[1:])"] : DISPATCH[index](Object.keys(all))),
        ].join("\n"),
      { scripts: 6, seed: 23 + index },
    ),
);

const LIBRARIES = {
  Click: (own, verb) => [
    verb ? "@app.command()" : "@click.command()",
    ...own.required.map((name) => `@click.argument("${name}", type=${typeOf(name)})`),
    ...own.optional.map(
      (name) => `@click.argument("${name}", type=${typeOf(name)}, required=False)`,
    ),
    ...own.options.map(
      (name) => `@click.option("--with-${name}", "${name}", type=${typeOf(name)})`,
    ),
    ...own.switches.map((name) => `@click.option("--${name}", is_flag=True)`),
    `def ${verb || "app"}(${namesOf(own).join(", ")}):`,
  ],
  "Typer with defaults": (own, verb) => [
    "@app.command()",
    `def ${verb || "main"}(`,
    ...own.required.map((name) => `    ${name}: ${typeOf(name)},`),
    ...own.optional.map((name) => `    ${name}: Optional[${typeOf(name)}] = typer.Argument(None),`),
    ...own.options.map(
      (name) => `    ${name}: ${typeOf(name)} = typer.Option(None, "-${name[0]}${name[1]}"),`,
    ),
    ...own.switches.map((name) => `    ${name}: bool = False,`),
    "):",
  ],
  "Typer with Annotated": (own, verb) => [
    "@app.command()",
    `def ${verb || "main"}(`,
    ...own.required.map(
      (name) => `    ${name}: Annotated[${typeOf(name)}, typer.Argument(help="Which")],`,
    ),
    ...own.optional.map(
      (name) => `    ${name}: Annotated[${typeOf(name)} | None, typer.Argument()] = None,`,
    ),
    ...own.options.map(
      (name) => `    ${name}: Annotated[Optional[${typeOf(name)}], typer.Option()] = None,`,
    ),
    ...own.switches.map(
      (name) => `    ${name}: Annotated[bool, typer.Option("--add-${name}")] = False,`,
    ),
    "):",
  ],
};

test.each(Object.keys(LIBRARIES))("%s gets what was asked for", (style) =>
  checkStyle(
    "tea.py",
    "click",
    (all) =>
      [
        "import json\nimport click\nimport typer\nfrom typing import Annotated, Optional",
        style !== "Click"
          ? "app = typer.Typer()"
          : "" in all
            ? ""
            : "@click.group()\ndef app():\n    pass",
        ...Object.entries(all).flatMap(([verb, own]) => [
          ...LIBRARIES[style](own, verb),
          `    ${print(verb, own)}`,
        ]),
        "app()",
      ].join("\n"),
    { scripts: 4 },
  ),
);
