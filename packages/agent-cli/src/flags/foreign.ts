import { type Command, Option } from "commander";

// Flags that programs written for Claude Code send, and that stand for nothing in haru.

const HARMLESS = [
  "--debug",
  "--debug-file <file>",
  "--thinking-display <form>",
  "--no-chrome",
  "--await-initialize",
  "--initialize-fields <names>",
];

/** The run goes on, with a note. */
const UNUSED = {
  "--fallback-model <models>": "haru retries the model that you chose, and never changes to another",
  "--thinking <mode>": "--effort sets how hard the model thinks",
  "--max-thinking-tokens <count>": "--effort sets how hard the model thinks",
  "--task-budget <tokens>": "--max-budget-usd and --max-turns limit a run",
  "--betas <names>": "haru chooses its own",
  "--include-hook-events": "haru prints no lines for hooks",
};

/** To go on without one of these would do more than was asked for, or lose something. */
const REFUSED = [
  "--managed-settings <json>",
  "--managed-settings-in-initialize",
  "--project-config-root <folder>",
  "--plugin-dir-no-mcp <folder>",
  "--resume-session-at <id>",
  "--resume-drops-turn <id>",
  "--session-mirror",
  "--channels <names>",
  "--safe-mode",
  "-w, --worktree [name]",
];

export function addForeignFlags(program: Command): void {
  const add = (flags: string, onUse?: (flag: string, value?: string) => void): void => {
    const option = new Option(flags).hideHelp();
    program.addOption(option);
    if (onUse) program.on(`option:${option.name()}`, (value?: string) => onUse(`--${option.name()}`, value));
  };
  for (const flags of HARMLESS) add(flags);
  for (const flags of REFUSED) add(flags, (flag) => program.error(`error: haru does not support ${flag}.`));
  for (const [flags, why] of Object.entries(UNUSED)) {
    add(flags, (flag, value) => {
      // That is how haru works already.
      if (flag !== "--thinking" || value !== "adaptive") console.error(`${flag} is not used: ${why}.`);
    });
  }
}

/** `--debug` takes a value only after `=`, which the parser cannot say. */
export function withoutDebugFilter(args: string[]): string[] {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  return args.map((arg, index) => (index < end && arg.startsWith("--debug=") ? "--debug" : arg));
}
