import { sep } from "node:path";

// Whoever writes one of these can run code later, or change what haru may do.
const NAMES = `
  .haru .agents .claude .claude.json .mcp.json
  .git .gitconfig .gitmodules .husky .pre-commit-config.yaml lefthook.yml lefthook.yaml .lefthook.yml .lefthook.yaml
  .vscode .idea .devcontainer .devcontainer.json .ripgreprc pyrightconfig.json
  .bashrc .bash_profile .bash_login .bash_aliases .bash_logout .zshrc .zprofile .zshenv .zlogin .zlogout .profile .envrc
  .npmrc .yarn .yarnrc .yarnrc.yml .pnp.cjs .pnp.loader.mjs .pnpmfile.cjs bunfig.toml .bunfig.toml
  .cargo .mvn .bazelrc .bazelversion .bazeliskrc gradle-wrapper.properties maven-wrapper.properties`;

const PROTECTED = new Set(NAMES.trim().split(/\s+/));

/** Takes a path relative to the project. Case is ignored, as it is on a Mac's disk. */
export function isProtected(path: string): boolean {
  return path
    .toLowerCase()
    .split(sep)
    .some((name, index, names) => {
      if (name === ".claude" && names[index + 1] === "worktrees") return false;
      return PROTECTED.has(name) || (name === ".config" && names[index + 1] === "git");
    });
}
