// Copies dist/haru to a folder on the PATH: the one given, or ~/.local/bin. Run it again to upgrade.
import { appendFileSync, copyFileSync, existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, join, resolve } from "node:path";

const given = process.argv[2];
const folder = given ? resolve(process.env.INIT_CWD ?? ".", given) : join(homedir(), ".local/bin");
const target = join(folder, "haru");

// Renaming over the old file leaves a running haru undisturbed.
mkdirSync(folder, { recursive: true });
copyFileSync(join(import.meta.dirname, "../dist/haru"), `${target}.new`);
renameSync(`${target}.new`, target);
console.log(`Installed ${target}`);

if (!(process.env.PATH ?? "").split(delimiter).some((entry) => resolve(entry) === folder)) addToPath();

function addToPath(): void {
  const quoted = `'${folder.replaceAll("'", `'\\''`)}'`;
  const shell = basename(process.env.SHELL ?? "sh");
  const line = shell === "fish" ? `fish_add_path ${quoted}` : `export PATH=${quoted}:"$PATH"`;
  const profile = profileOf(shell);
  if (!existsSync(profile) || !readFileSync(profile, "utf8").includes(line)) {
    mkdirSync(dirname(profile), { recursive: true });
    appendFileSync(profile, `\n# haru\n${line}\n`);
  }
  console.log(`${profile} puts it on the PATH. Open a new terminal, or run:\n  ${line}`);
}

function profileOf(shell: string): string {
  if (shell === "zsh") return join(process.env.ZDOTDIR ?? homedir(), ".zshrc");
  if (shell === "fish") return join(homedir(), ".config/fish/conf.d/haru.fish");
  // Terminals on a Mac start login shells, which do not read .bashrc.
  if (shell === "bash") return join(homedir(), process.platform === "darwin" ? ".bash_profile" : ".bashrc");
  return join(homedir(), ".profile");
}
