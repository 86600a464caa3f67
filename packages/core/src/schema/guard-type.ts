import * as z from "zod";
import { isObject } from "../json.js";
import type { Problem } from "./find-problems.js";
import { isTimeout, whyUnchecked, withinDeadline } from "./within-deadline.js";

/** The extra checks that wrap a Zod type's own parsing. */
export interface Guard {
  /** Sees the input as it came. A refinement would see it with its defaults filled in. */
  readonly check?: ((input: unknown) => readonly Problem[]) | undefined;
  readonly needsDeadline: boolean;
}

type Constructor = z.core.$constructor<z.ZodType, z.core.$ZodTypeDef>;
type Parse = z.ZodType["_zod"]["parse"];

const subclasses = new Map<unknown, Constructor>();

/**
 * Wraps `type` in a guard. The result keeps its class, and `.describe()` and the like keep the
 * guard.
 */
export function guardType(type: z.ZodType, guard: Guard): z.ZodType {
  const Base = type._zod.constr as Constructor;
  const Guarded = "guard" in type.def ? Base : (subclasses.get(Base) ?? subclass(Base));
  subclasses.set(Base, Guarded);
  return new Guarded(z.core.util.mergeDefs(type.def, { guard }));
}

function subclass(Base: Constructor): Constructor {
  const Guarded: Constructor = z.core.$constructor(`Guarded${Base.name}`, (type, def) => {
    Base.init(type, def);
    type._zod.parse = guardParse(type._zod.parse, def as typeof def & { guard: Guard });
  });
  // Code that walks Zod types often goes by `constructor.name`.
  return Object.defineProperty(Guarded, "name", { value: Base.name });
}

function guardParse(parse: Parse, { type, guard }: { type: string; guard: Guard }): Parse {
  return (payload, context) => {
    const input = payload.value;
    const refuse = (problems: readonly Problem[]) => {
      for (const { path, text } of problems) {
        payload.issues.push({
          code: "custom",
          message: `The value ${text}`,
          path: [...path],
          input,
        });
      }
      return payload;
    };
    const run = () => {
      const problems = guard.check ? checkInput(guard.check, input) : [];
      if (problems.length > 0) return refuse(problems);
      if (type === "object") {
        // Zod would generate a parser for the object, and would take `toString` for a given field.
        Object.assign(context, { jitless: true });
        if (isObject(input)) payload.value = Object.assign(Object.create(null), input);
      }
      return parse(payload, context);
    };
    if (!guard.needsDeadline) return run();
    try {
      return withinDeadline(run);
    } catch (error) {
      // Anything else comes from what the caller added with `.extend()`.
      if (!isTimeout(error) && !(error instanceof RangeError)) throw error;
      return refuse([{ path: [], text: `${whyUnchecked(error)}.` }]);
    }
  };
}

function checkInput(check: NonNullable<Guard["check"]>, input: unknown): readonly Problem[] {
  if (input === undefined) return [{ path: [], text: "is required." }];
  try {
    return check(asJson(input));
  } catch (error) {
    return [{ path: [], text: `${whyUnchecked(error)}.` }];
  }
}

/** Without the undefined fields that Zod allows and the validator does not. */
function asJson(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asJson);
  if (!isObject(value)) return value;
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return Object.fromEntries(entries.map(([key, item]) => [key, asJson(item)]));
}
