import type { ShellOptions } from "@sc/chat";
import { pluginKind, ScError, shellQuote } from "@sc/core/lite";
import type { Project } from "@sc/project";
import type { GatewayOptions } from "@sc/registry";
import type { Context } from "../context.js";
import { formatDiagnostic } from "../output/diagnostics.js";
import { describeGrant } from "../output/grant.js";
import { isYes } from "../output/keyboard.js";
import { describeCommand } from "./describe-command.js";

/** How to ask the person. With no terminal, there is neither. */
export interface Confirmations {
  readonly confirmScript?: GatewayOptions["confirm"];
  readonly confirmShell?: ShellOptions["confirm"];
}

/** Shows a request, and gives the line that is typed after it. */
type Ask = (request: string, question: string) => Promise<string>;

const OFFER = 'Answer "a" to allow this skill from now on, confined, or "y" to run only this.';

export function confirmationsFor(ask: Ask, project: Project, context: Context): Confirmations {
  async function grant(plugin: string): Promise<boolean> {
    try {
      await project.allow(plugin, {
        async review(proposal) {
          if (isYes(await ask(describeGrant(proposal, context), "Allow it? [y/N] "))) return;
          throw new ScError("cli/declined", "Nothing was granted.");
        },
      });
      return true;
    } catch (error) {
      if (!ScError.is(error)) throw error;
      context.terminal.note(formatDiagnostic(error.diagnostic, context));
      return false;
    }
  }

  return {
    async confirmScript({ plugin, argv, cwd }) {
      const { request, question } = describeCommand(
        { who: plugin, command: shellQuote(argv), cwd },
        context,
      );
      const canGrant = pluginKind(plugin) === "skill";
      const answer = await ask(canGrant ? `${request}\n${OFFER}` : request, question);
      return canGrant && /^a(llow)?$/i.test(answer) ? grant(plugin) : isYes(answer);
    },
    async confirmShell({ command, cwd }) {
      const { request, question } = describeCommand({ who: "The shell", command, cwd }, context);
      return isYes(await ask(request, question));
    },
  };
}
