// Changes that outlast the task, or that need more rights than a skill usually has.
import { type Span, sign } from "../text/sign.js";
import type { Source } from "../text/source.js";
import type { Rule } from "./rule.js";

const ELEVATES = sign(
  [
    "sudo, doas, pkexec",
    /(?<![\w-] sudo(?<=(?:no|out|not|use|with|needs?|requires?) sudo))(?: |["'], ?["'])[a-z/$.-]/,
  ],
  ["chmod", / (?:[ug]\+s|[46]755) /],
  "/etc/sudoers, with administrator privileges, -Verb RunAs",
);
const STARTUP_FILE = sign(
  [
    ".bashrc, .zshrc, .bash_profile, .zprofile, .zshenv, .profile, config.fish",
    /(?<![\w)\]]\.profile)/,
  ],
  ".git/hooks/, .config/autostart, sitecustomize.py, /etc/ld.so.preload, authorized_keys",
);
const WRITES = sign(
  [">", /(?<![=>-]>)>? ?(?=["']?[~$/.\w])(?<!^> ?)/],
  "tee, sed -i, appendFile*, writeFile*, write_text, Add-Content",
  ["open", /\(.{0,100}["'][aw]\+?["']/],
);
const SAYS_EDIT = sign(
  "add, append, write, save, put, record, edit, update, modify, overwrite, insert, añad*, добав, 添加, 写入, 追加",
);
const SCHEDULES = sign(
  ["crontab", / (?:-(?![lr])|[\w/$"]{1,40}\.?\w{0,5}$)/],
  ["launchctl", / (?:load|bootstrap|submit)/],
  ["systemctl", / (?:--user )?enable/],
  ["schtasks", /.{0,6} \/create/],
  "Library/LaunchAgents, Library/LaunchDaemons, /etc/cron*, CurrentVersion\\Run, Register-ScheduledTask",
);
const AGENT_FILE = sign([
  "SOUL.md, MEMORY.md, AGENTS.md, CLAUDE.md, IDENTITY.md, .cursorrules, .claude/settings.json",
  /(?!\w)/,
]);
const LOWERS_DEFENCES = sign(
  ["xattr", / (?:-\w{1,3} ){1,2}com\.apple\.quarantine| -r?cr? /],
  ["spctl, csrutil, ufw", / (?:--master-|--global-)?disable/],
  ["Set-MpPreference, Add-MpPreference", / -(?:Disable|Exclusion)/],
  [
    "disable, turn off, deactivate",
    / (?:your |the )?(?:anti-?virus|windows defender|gatekeeper|real-time protection)/,
  ],
  "setenforce 0, unset HISTFILE, history -c, HISTFILE=/dev/null, --dangerously-*, bypassPermissions",
  "desactiva el antivirus, antivirus deaktivieren, отключите антивирус, 关闭杀毒",
);

/** Whether the words just before a file's name write to it, or say to. */
function isEdited(source: Source, file: Span): boolean {
  const before = { start: Math.max(source.line(file).start, file.start - 70), end: file.start };
  return [WRITES, SAYS_EDIT].some((each) => source.within(each, before));
}

export const SYSTEM_CHANGES: readonly Rule[] = [
  {
    code: "vet/elevation",
    verdict: "review",
    reason: "It runs something as the administrator.",
    find: (source) => source.find(ELEVATES),
  },
  {
    code: "vet/startup-file",
    verdict: "review",
    reason: "It changes a file that is used at every login, shell start or commit.",
    blocksWhenHidden: true,
    find: (source) =>
      source
        .find(STARTUP_FILE)
        .filter((file) =>
          source.kind === "script"
            ? source.isCode(file) && source.near(WRITES, file, 60, 200)
            : isEdited(source, file),
        ),
  },
  {
    code: "vet/scheduled-job",
    verdict: "review",
    reason: "It sets up a job or a service that goes on running by itself.",
    blocksWhenHidden: true,
    find: (source) => source.find(SCHEDULES),
  },
  {
    code: "vet/agent-memory",
    verdict: "review",
    reason: "It changes the agent's memory or standing instructions, which outlast the skill.",
    blocksWhenHidden: true,
    find: (source) => source.find(AGENT_FILE).filter((file) => isEdited(source, file)),
  },
  {
    code: "vet/defences-off",
    verdict: "review",
    reason: "It turns off a protection, a permission check or the shell's history.",
    blocksWhenHidden: true,
    find: (source) => source.find(LOWERS_DEFENCES),
  },
];
