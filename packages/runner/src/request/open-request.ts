import { stringifyExactJson } from "@sc/core/exact-json";
import { isObject, type JsonObject, ScError } from "@sc/core/lite";
import { type KnownEndpoint, showTemplate } from "@sc/core/scripts";
import { listOf, valueText } from "../command-line/value-text.js";
import { buildMessage } from "./build-message.js";
import { hasDotSegment, readBase } from "./build-url.js";
import { encodePair, encodeText } from "./fields.js";
import { Filler, invalidValue } from "./filler.js";
import type { Message } from "./request-plan.js";

/** The message of a call of `request`: any path under one of the addresses that the examples use. */
export function openRequest(endpoints: readonly KnownEndpoint[], filler: Filler): Message {
  const { endpoint, rest } = chooseEndpoint(endpoints, String(filler.argument("path")), filler);
  const [, path = "", search = ""] = /^([^?]*)\??(.*)$/s.exec(rest) ?? [];
  if (hasDotSegment(path)) throw invalidValue("path", 'it may not hold "." or ".." as a part.');
  const given = filler.argument("query");
  const suffix = {
    path: encodeLoosely(path),
    query: [encodeLoosely(search), ...(isObject(given) ? pairsOf(given) : [])],
  };

  const isType = ({ name }: { name: string }) => name.toLowerCase() === "content-type";
  const method = String(filler.argument("method"));
  const headers = endpoint.headers.filter((header) => !isType(header));
  const message = buildMessage({ ...endpoint, headers, method }, filler, suffix);
  const body = filler.argument("body");
  if (body === undefined) return message;
  const type = showTemplate(endpoint.headers.find(isType)?.value ?? ["application/json"]);
  const isForm = type.includes("urlencoded") && isObject(body);
  return {
    ...message,
    headers: { ...message.headers, "Content-Type": type },
    body: isForm ? pairsOf(body).join("&") : bodyText(body),
  };
}

function bodyText(body: unknown): string {
  return typeof body === "string" ? body : stringifyExactJson(body);
}

/** The endpoint that a path is meant for, and the part of the path that follows its address. */
function chooseEndpoint(endpoints: readonly KnownEndpoint[], wanted: string, filler: Filler) {
  const isAddress = /^(?:[a-z][\w+.-]*:|\/\/|\\|\$)/i.test(wanted);
  const matches = endpoints.flatMap((endpoint) => {
    const starts = startsOf(endpoint, filler);
    const start = starts.find((text) => startsWithPath(wanted, text));
    if (start === undefined && isAddress) return [];
    const rest = start === undefined ? wanted.replace(/^\/?/, "/") : wanted.slice(start.length);
    const shared = Math.max(...endpoint.routes.map((route) => sharedSegments(route, rest)));
    return { endpoint, rest, score: (start?.length ?? 0) * 1000 + shared };
  });
  const [best] = matches.sort((a, b) => b.score - a.score);
  if (best) return best;
  const addresses = new Set(endpoints.map(({ base, path }) => showTemplate([...base, ...path])));
  const message = `This tool reaches only ${[...addresses].join(", ")}. Give a path under one of them.`;
  throw new ScError("request/other-address", message);
}

/** The ways in which a caller may write an endpoint's address at the start of a path. */
function startsOf({ base, path }: KnownEndpoint, { values }: Filler): string[] {
  const prefix = showTemplate(path);
  const starts = [showTemplate(base) + prefix, ...(prefix ? [prefix] : [])];
  try {
    const resolved = readBase(base, new Filler(values, true));
    const own = resolved.path.replace(/\/$/, "") + prefix;
    return [...starts, resolved.origin + own, ...(own ? [own] : [])];
  } catch (error) {
    // It is reported if this endpoint is the one chosen.
    if (ScError.is(error)) return starts;
    throw error;
  }
}

function startsWithPath(text: string, start: string): boolean {
  return text.startsWith(start) && /^(?:$|[/?])/.test(text.slice(start.length));
}

/** A whole match counts for more than a shared start. */
function sharedSegments(route: string, path: string): number {
  const [known, given] = [route.split("/"), (path.split("?", 1)[0] ?? "").split("/")];
  const differs = known.findIndex((segment, at) => segment !== given[at]);
  return differs < 0 ? known.length + Number(known.length === given.length) : differs;
}

function pairsOf(object: JsonObject): string[] {
  return Object.entries(object).flatMap(([name, value]) =>
    listOf(value ?? undefined).map((item) => encodePair({ name, value: valueText(item) })),
  );
}

/** Encodes what may not stand in a URL, and keeps its separators and what is already encoded. */
function encodeLoosely(text: string): string {
  return text.replace(/[^\w%/?&=+@$;[\]!'()*,.:~-]+/g, encodeText);
}
