// Checks a call's arguments. It loads no zod.

export {
  type ValidateOptions,
  type Validation,
  validateArguments,
} from "./schema/validate-arguments.js";
