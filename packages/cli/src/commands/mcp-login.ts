import { createInterface } from "node:readline";
import { printableLine } from "@sc/core/lite";
import type { McpUpdate } from "@sc/mcp";
import type { ServerLoginOptions, Servers } from "@sc/project";
import type { Context } from "../context.js";

/** Shows the link, and takes the answer from the browser or from stdin. */
export function login(
  servers: Servers,
  name: string,
  options: Pick<ServerLoginOptions, "signal" | "timeoutMs" | "openBrowser">,
  { terminal, environment }: Context,
): Promise<McpUpdate> {
  const input = createInterface({ input: process.stdin });
  const hasBrowser = Boolean(process.stderr.isTTY || environment.env.BROWSER);
  const signingIn = servers.login(name, {
    ...options,
    openBrowser: options.openBrowser && hasBrowser,
    pasted: input[Symbol.asyncIterator](),
    onLink(link) {
      terminal.note(`Open this link to sign in:\n\n  ${printableLine(link)}\n`);
      terminal.note(
        "If the browser is on another machine, paste here the address that it ends at.",
      );
    },
    onWrongPaste: () => terminal.note("That is not this sign-in's address. Paste all of it."),
  });
  return signingIn.finally(() => {
    input.close();
    process.stdin.destroy();
  });
}
