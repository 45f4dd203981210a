import { NameRules } from './name-rules.ts';

/** Files that make other programs run code, or that steer an agent. */
export const guardedPatterns = `
  .git .gitconfig .gitmodules .husky .githooks .pre-commit-config.yaml .github/workflows .github/actions
  .gitlab-ci.yml .devcontainer .vscode *.code-workspace .idea .zed .obsidian/plugins
  .cursor .cursorrules .claude .codex .gemini .windsurf .windsurfrules .clinerules .mcp.json
  .github/copilot-instructions.md .github/instructions
  AGENTS.md AGENTS.override.md CLAUDE.md CLAUDE.local.md GEMINI.md
  .profile .bashrc .bash_profile .bash_login .bash_logout .bash_aliases .zshrc .zshenv .zprofile .zlogin .zlogout
  .cshrc .tcshrc .kshrc .envrc .config/fish profile.ps1 *_profile.ps1
  .config/autostart .config/systemd Library/LaunchAgents Programs/Startup
`
  .trim()
  .split(/\s+/);

export const guardedRules = new NameRules(guardedPatterns);
