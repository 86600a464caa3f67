import { isSecretName, showTemplate, type TextTemplate } from "@sc/core/scripts";
import type { Recipe } from "./read-recipe.js";

const GENERIC_KEY =
  /^(?:your|my|x)?[_-]?(?:api[_-]?(?:key|token)|(?:access[_-]?)?token|key)(?:_here)?$/i;

/**
 * Puts a skill's one declared key where its headers have a placeholder such as `YOUR_API_KEY`.
 * This is done only if all its examples send keys to one address, which must then be that key's.
 */
export function withDeclaredKey(recipes: readonly Recipe[], declared: readonly string[]) {
  const [variable, other] = new Set(declared.filter(isSecretName));
  if (variable === undefined || other !== undefined) return recipes;
  const holdsKey = ({ request }: Recipe) =>
    [...request.headers, ...request.query].some(({ value }) =>
      value.some((piece) => typeof piece === "object" && ("variable" in piece || piece.secret)),
    );
  const addresses = recipes.filter(holdsKey).map(({ request }) => originOf(request.base));
  if (new Set(addresses).size !== 1) return recipes;

  return recipes.map((recipe): Recipe => {
    const { request, parameters } = recipe;
    const [name, second] = request.headers.flatMap(({ value }) => genericKeysIn(value));
    const uses = JSON.stringify(request).split(JSON.stringify({ parameter: name }).slice(0, -1));
    if (name === undefined || second !== undefined || uses.length !== 2) return recipe;
    const headers = request.headers.map((header) => ({
      ...header,
      value: header.value.map((piece) =>
        genericKeysIn([piece]).length > 0 ? { variable } : piece,
      ),
    }));
    return { ...recipe, request: { ...request, headers }, parameters: without(parameters, name) };
  });
}

/** The scheme and host, where the page gives them. `$BASE` and its own value are one address. */
function originOf(base: TextTemplate): string {
  const filled = base.map((piece) =>
    typeof piece === "object" && "variable" in piece ? (piece.fallback ?? piece) : piece,
  );
  return showTemplate(filled).split("/", 3).join("/");
}

function genericKeysIn(value: TextTemplate): string[] {
  return value.flatMap((piece) => {
    const isKey = typeof piece === "object" && "parameter" in piece && piece.secret;
    return isKey && GENERIC_KEY.test(piece.parameter) ? piece.parameter : [];
  });
}

function without({ properties, required, ...schema }: Recipe["parameters"], name: string) {
  const others = (required as string[]).filter((key) => key !== name);
  const kept = Object.entries(properties as object).filter(([key]) => key !== name);
  return {
    ...schema,
    properties: Object.fromEntries(kept),
    ...(others.length > 0 && { required: others }),
  };
}
