// Checks a call's arguments. It loads no zod.

export { parseExactJson, stringifyExactJson, withRoundedIntegers } from "./exact-json.js";
export {
  type ValidateOptions,
  type Validation,
  validateArguments,
} from "./schema/validate-arguments.js";
