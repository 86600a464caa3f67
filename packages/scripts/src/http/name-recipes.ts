import { type RequestTemplate, showTemplate } from "@sc/core/scripts";
import type { Recipe } from "./read-recipe.js";

const MAX_LENGTH = 40;
const FILLER = /^(?:a|an|the|your|my|all|specific)$/;
const VERB =
  /^(?:get|list|create|update|delete|add|remove|search|find|send|set|check|fetch|read|show|view|post|upload|download|start|stop|cancel|run|query|look|reply|edit|move|mark|submit|generate|register|turn|play|pause|enable|disable|make|convert|save|write)\b/i;
const PATH_FILLER = /^(?:api|apis|rest|json|xml|php|v?\d+[a-z]{0,5}\d?)$/;

/** A unique name for each recipe, from its label or from its method and path. */
export function nameRecipes(recipes: readonly Recipe[], reserved: string): string[] {
  const labels = recipes.map(({ label }) => labelName(label));
  const routes = recipes.map(({ request }) => routeName(request));
  const isOnly = (name: string, names: string[]) => names.indexOf(name) === names.lastIndexOf(name);
  const taken = new Set([reserved]);
  return recipes.map(({ label, request }, index) => {
    const [own = "", route = ""] = [labels[index], routes[index]];
    const isRouteTelling = route.includes("_") && isOnly(route, routes);
    const isLabelBetter =
      own && isOnly(own, labels) && (!isRouteTelling || describes(label, request));
    const base = isLabelBetter ? own : route;
    let name = base;
    for (let count = 2; taken.has(name); count++) name = `${base}_${count}`;
    taken.add(name);
    return name;
  });
}

/** Whether a label says what the request does: it starts with a verb, or has a word of the path. */
export function describes(label: string, { path }: RequestTemplate): boolean {
  const route = showTemplate(path).toLowerCase();
  const isInRoute = (word: string) =>
    word.length > 2 && word !== "api" && route.includes(word.slice(0, 5));
  return VERB.test(label) || wordsOf(label).some(isInRoute);
}

function labelName(label: string): string {
  const main = label.replace(/\([^()]*\)|'s?\b/g, "").split(/ [-–—] /, 1)[0] ?? "";
  if (/[^\w\s/&:,.?!-]/.test(main)) return "";
  const words = wordsOf(main).filter((word) => !FILLER.test(word));
  const name = words.join("_");
  return words.length <= 6 && name.length <= MAX_LENGTH && /^[a-z]/.test(name) ? name : "";
}

function routeName({ method, path }: RequestTemplate): string {
  const fixed = path.filter((piece) => typeof piece === "string").join("/");
  const words = wordsOf(fixed).filter((word) => !PATH_FILLER.test(word));
  const last = path.at(-1);
  const by = typeof last === "object" && "parameter" in last && words.length > 0 ? ["item"] : [];
  return [method.toLowerCase(), ...words.slice(-3), ...by].join("_").slice(0, MAX_LENGTH);
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[a-z\d]+/g) ?? [];
}
