import { ScError } from "@sc/core/lite";

/** What a failure means for the connection and the call. */
export type Consequence =
  /** The server answered, and the connection can still be used. */
  | "answered"
  /** The connection is of no more use, and the call did not run. */
  | "undelivered"
  /** The connection is of no more use, and the call may have run. */
  | "lost";

/** A failure to reach a server or to get its answer. Its texts hold no secret. */
export class ConnectionFailure extends ScError {
  readonly consequence: Consequence;
  /** The last lines that the server wrote to stderr. */
  readonly stderr: string;

  constructor(
    code: string,
    message: string,
    details: { hint?: string; consequence?: Consequence; stderr?: string } = {},
  ) {
    super(code, message, details.hint ? { hint: details.hint } : {});
    this.consequence = details.consequence ?? "lost";
    this.stderr = details.stderr ?? "";
  }
}
