import { test } from "vitest";
import { checkStyle, isInteger, namesOf } from "./generated-scripts.js";

const read = (name, code) => (isInteger(name) ? `parseInt(${code}, 10)` : code);
const lines = (names, line) => names.map(line).join("\n");
const check = ({ required }) =>
  lines(required, (name) => `if (!${name}) { console.error("Usage: tea"); process.exit(1); }`);
const print = (verb, own) =>
  `console.log(JSON.stringify({ verb: "${verb}", ${namesOf(own).join(", ")} }));`;
const positionals = ({ required, optional }, list) =>
  lines(
    [...required, ...optional],
    (name, index) => `const ${name} = ${read(name, `${list}[${index}]`)};`,
  );
const declare = ({ options, switches }) =>
  `${lines(options, (name) => `let ${name} = null;`)}\n${lines(switches, (name) => `let ${name} = false;`)}`;

/** The body of one command, which has its own arguments in `args`. */
const STYLES = {
  "a loop with an index": (own) => `${declare(own)}
    const words = [];
    for (let i = 0; i < args.length; i++) {
      const arg = args[i];
      ${lines(own.options, (name) => `if (arg === "--${name}" || arg === "-${name[0]}${name[1]}") ${name} = ${read(name, "args[++i]")}; else`)}
      ${lines(own.switches, (name) => `if (arg === "--${name}") { ${name} = true; } else`)}
      words.push(arg);
    }
    ${positionals(own, "words")}`,
  "shift and switch, with no semicolons": (own) => `${declare(own)}
    const words = []
    while (args.length > 0) {
      const word = args.shift()
      switch (word) {
        ${lines(own.options, (name) => `case '--${name}':\n ${name} = ${read(name, "args.shift()")}\n break`)}
        ${lines(own.switches, (name) => `case '--${name}': ${name} = true; break`)}
        default:
          words.push(word)
      }
    }
    ${positionals(own, "words")}`,
  "joined values": (own) => `
    const words = args.filter((word) => !word.startsWith("--"));
    ${lines(own.options, (name) => `const ${name} = ${read(name, `args.find((word) => word.startsWith("--${name}="))?.slice(${name.length + 3})`)};`)}
    ${lines(own.switches, (name) => `const ${name} = args.includes("--${name}");`)}
    ${positionals(own, "words")}`,
  "a helper": (own) => `
    function option(name) {
      const at = args.indexOf(\`--\${name}\`);
      return at === -1 ? null : args[at + 1];
    }
    const has = (name) => args.includes("--" + name);
    ${lines(own.options, (name) => `const ${name} = ${read(name, `option("${name}")`)};`)}
    ${lines(own.switches, (name) => `const ${name} = has("${name}");`)}
    ${positionals(own, "args")}`,
  "a parser of any option": (own) => `
    const parsed = parse(args);
    ${lines(own.options, (name) => `const ${name} = ${read(name, `parsed.${name}`)};`)}
    ${lines(own.switches, (name) => `const ${name} = Boolean(parsed["${name}"]);`)}
    ${positionals(own, "parsed._")}`,
  "util.parseArgs": (own) => `
    const { values, positionals } = parseArgs({ args, allowPositionals: true, options: {
      ${lines(own.options, (name) => `${name}: { type: "string" },`)}
      ${lines(own.switches, (name) => `${name}: { type: "boolean", default: false },`)}
    } });
    ${lines(own.options, (name) => `const ${name} = ${read(name, `values.${name}`)};`)}
    ${lines(own.switches, (name) => `const ${name} = values.${name};`)}
    ${positionals(own, "positionals")}`,
};

const PRELUDE = `import { parseArgs } from "node:util";
function parse(argv) {
  const out = { _: [] };
  for (let i = 0; i < argv.length; i++) {
    if (!argv[i].startsWith("--")) { out._.push(argv[i]); continue; }
    const key = argv[i].slice(2);
    const next = argv[i + 1];
    if (next !== undefined && !next.startsWith("--")) { out[key] = next; i++; } else out[key] = true;
  }
  return out;
}`;

/** Ways to get from the first word to a command's function. */
const DISPATCH = [
  (verbs) =>
    `const [, , command, ...rest] = process.argv;\nswitch (command) {\n${lines(verbs, (verb) => `case "${verb}": ${verb}(rest); break;`)}\ndefault: console.error("Unknown command");\n}`,
  (verbs) =>
    `const argv = process.argv.slice(2);\nconst action = argv.shift();\n${lines(verbs, (verb) => `if (action === "${verb}") ${verb}(argv); else`)} throw new Error("Which?");`,
  (verbs) =>
    `const table = { ${verbs.join(", ")} };\nconst run = table[process.argv[2]];\nif (!run) process.exit(2);\nrun(process.argv.slice(3));`,
];

test.each(Object.keys(STYLES).map((style, index) => [style, index]))(
  "JavaScript gets what was asked for: %s",
  (style, index) =>
    checkStyle(
      "tea.mjs",
      "argv",
      (all) => {
        const functions = Object.entries(all).map(
          ([verb, own]) =>
            `function ${verb || "main"}(args) {\n${STYLES[style](own)}\n${check(own)}\n${print(verb, own)}\n}`,
        );
        const start =
          "" in all ? "main(process.argv.slice(2));" : DISPATCH[index % 3](Object.keys(all));
        return [PRELUDE, ...functions, start].join("\n");
      },
      { seed: 11 + index },
    ),
);
