import { Argument, type Command } from "commander";
import { bashScript } from "../completions/bash.ts";
import { fishScript } from "../completions/fish.ts";
import { menusOf } from "../completions/menus.ts";
import { zshScript } from "../completions/zsh.ts";
import type { Frame } from "./frame.ts";

const SCRIPTS = { bash: bashScript, zsh: zshScript, fish: fishScript };

const SET_UP = `
To turn it on, add a line to the shell's start-up file:
  ~/.bashrc                    eval "$(haru completion bash)"
  ~/.zshrc, after compinit     eval "$(haru completion zsh)"
  ~/.config/fish/config.fish   haru completion fish | source`;

export function define(program: Command, { commandTree, finish }: Frame): void {
  program
    .description("Print a script that makes Tab complete haru's subcommands, flags and choices.")
    .addArgument(new Argument("<shell>", "the shell that will run it").choices(Object.keys(SCRIPTS)))
    .addHelpText("after", SET_UP)
    .showHelpAfterError()
    .action(async (shell: keyof typeof SCRIPTS) => finish([SCRIPTS[shell](menusOf(await commandTree())).trimEnd()]));
}
