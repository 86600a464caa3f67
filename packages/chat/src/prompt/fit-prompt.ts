import { type Entry, entriesOf, type Turn } from "../turn.js";
import { MESSAGES_LEFT_OUT } from "../wording.js";
import { type Excerpt, excerpt, totalTokens, whole } from "./excerpt.js";
import type { Offer } from "./offer.js";
import { pickTypedTools } from "./typed-tools.js";

/** An allowance for the instructions on tool calls that a model's template adds. */
const TEMPLATE_TOKENS = 120;
/** An earlier message is cut to this before it is left out. */
const BRIEF_TOKENS = 90;
/** The largest share of the free room that typed tools take. */
const TYPED_SHARE = 0.4;
/** The share of what is then left that is reserved for the newest results. */
const NEWEST_SHARE = 0.7;

/** All that a prompt would hold if there were room. */
export interface Material {
  readonly system: string;
  /** The tools that are always offered. */
  readonly base: readonly Offer[];
  /** Groups of typed tools, best first. */
  readonly typed: readonly (readonly Offer[])[];
  readonly history: readonly Turn[];
  readonly turn: Turn;
  /** A few words of a skill's page. They follow the question, since a small model overlooks them elsewhere. */
  readonly notes?: string;
  /** A last message to the model, which is not kept in the conversation. */
  readonly reminder?: string;
}

/** What is sent for one reply. */
export interface Prompt {
  readonly messages: readonly Excerpt[];
  readonly offers: readonly Offer[];
  /** An estimate of its size. */
  readonly tokens: number;
  /** How many messages it leaves out. */
  readonly leftOut: number;
  /** The typed tools that it would offer with more room. */
  readonly crowdedOut: readonly string[];
}

/**
 * Chooses what goes into `room` tokens. The instructions, the gateway and the question always do,
 * whole, with the start of the newest results, so a prompt may come out larger than asked. Then
 * come typed tools, the rest of the newest results, and earlier messages from the last one back.
 */
export function fitPrompt(material: Material, room: number): Prompt {
  const { system, base, typed, history, turn, notes, reminder } = material;
  const ending = reminder ? [fromUser(reminder)] : [];
  const instructions = (content: string) => whole({ message: { role: "system", content } });
  const withWarning = instructions(`${system} ${MESSAGES_LEFT_OUT}`);
  const question = whole(turn.question);
  const newest = turn.steps.at(-1) ?? [];
  const earlier = [...history.flatMap(unitsOf), ...turn.steps.slice(0, -1)].reverse();

  const kept = new Map<Entry, Excerpt>([[turn.question, question]]);
  let free = room - TEMPLATE_TOKENS - totalTokens([withWarning, question, ...ending, ...base]);

  function keep(part: Excerpt): void {
    free -= part.tokens - (kept.get(part.entry)?.tokens ?? 0);
    kept.set(part.entry, part);
  }
  function extend(entry: Entry, extra: number): void {
    const part = kept.get(entry);
    if (part && extra > 0) keep(excerpt(entry, part.tokens + extra));
  }
  const brief = (entries: readonly Entry[]) => entries.map((entry) => excerpt(entry, BRIEF_TOKENS));

  brief(newest).forEach(keep);
  // Until there are results, the best match may take their room: its page would cost as much.
  const best = newest.length === 0 ? totalTokens(typed[0] ?? []) : 0;
  const typedRoom = Math.max(free * TYPED_SHARE, best <= free * NEWEST_SHARE ? best : 0);
  const { picked, crowdedOut } = pickTypedTools(typed, typedRoom);
  free -= totalTokens(picked);
  const annotated = notes && fromUser(`${question.message.content}\n\n${notes}`);
  if (annotated && annotated.tokens - question.tokens <= free) {
    free -= annotated.tokens - question.tokens;
    kept.set(turn.question, annotated);
  }

  function fitEarlier(floor: number): void {
    for (const unit of earlier.filter((entries) => !entries.some((entry) => kept.has(entry)))) {
      const parts = brief(unit);
      if (free - totalTokens(parts) >= floor) parts.forEach(keep);
      else if (unit[0]?.message.role === "user") return;
    }
  }
  fitEarlier(free * NEWEST_SHARE);
  // The shortest go first, so that what they don't need is shared among the longer.
  newest
    .toSorted((a, b) => whole(a).tokens - whole(b).tokens)
    .forEach((entry, index) => {
      extend(entry, free / (newest.length - index));
    });
  fitEarlier(0);
  for (const entry of earlier.flatMap((unit) => unit.toReversed())) extend(entry, free);

  const entries = [...history, turn].flatMap(entriesOf);
  const leftOut = entries.length - kept.size;
  const messages = [
    leftOut > 0 ? withWarning : instructions(system),
    ...entries.flatMap((entry) => kept.get(entry) ?? []),
    ...ending,
  ];
  const offers = [...base, ...picked];
  const tokens = TEMPLATE_TOKENS + totalTokens([...messages, ...offers]);
  return { messages, offers, tokens, leftOut, crowdedOut };
}

function fromUser(content: string): Excerpt {
  return whole({ message: { role: "user", content } });
}

/** Splits a past turn into the parts that are kept or left out together, the most useful last. */
function unitsOf({ question, steps }: Turn): Entry[][] {
  return [...steps.slice(0, -1), [question, ...(steps.at(-1) ?? [])]];
}
