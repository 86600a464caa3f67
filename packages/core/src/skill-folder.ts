// What every exporter's `files()` has in common. It is pure, and loads no zod.

export { type McpListedTool, renderMcpTools } from "./mcp-tools.js";
export { claudeCodeHost } from "./skill-folder/claude-code-host.js";
export { describeSkillFolders } from "./skill-folder/describe-skill-folders.js";
export {
  execOf,
  pathInside,
  scCommand,
  seenByHost,
  serveArguments,
} from "./skill-folder/host-paths.js";
export { escapeForClaudeCode } from "./skill-folder/keep-literal.js";
export { describePluginSkills } from "./skill-folder/plugin-skills.js";
export { type Frontmatter, renderSkillFile } from "./skill-folder/render-skill-file.js";
export { rewritePaths } from "./skill-folder/rewrite-paths.js";
export type { SkillExec, SkillHost } from "./skill-folder/skill-host.js";
