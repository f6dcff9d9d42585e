import type { ActionCommand, Command } from "./command.ts";

type Run = ActionCommand["run"];

/** A command's body is loaded when it first runs, so that starting up pays for none. */
function lazy<Name extends string>(load: () => Promise<Record<NoInfer<Name>, Run>>, name: Name): Run {
  return async (args, context) => (await load())[name](args, context);
}

function grouped(group: string, commands: Command[]): Command[] {
  return commands.map((command) => ({ ...command, group }));
}

export const builtInCommands: Command[] = [
  ...grouped("Conversation", [
    {
      name: "clear",
      aliases: ["reset", "new"],
      description: "Start a new session; this one can still be resumed",
      run: lazy(() => import("./sessions.ts"), "clear"),
    },
    {
      name: "resume",
      aliases: ["continue"],
      argumentHint: "[id or name]",
      description: "Go on with an earlier session",
      run: lazy(() => import("./sessions.ts"), "resume"),
    },
    {
      name: "fork",
      aliases: ["branch"],
      argumentHint: "[name]",
      description: "Go on in a copy of this session",
      run: lazy(() => import("./sessions.ts"), "fork"),
    },
    {
      name: "rename",
      argumentHint: "[name]",
      description: "Name this session",
      run: lazy(() => import("./sessions.ts"), "rename"),
    },
    {
      name: "compact",
      argumentHint: "[focus]",
      description: "Summarise the earlier conversation to free context",
      run: lazy(() => import("./context.ts"), "compact"),
    },
    {
      name: "export",
      argumentHint: "[file]",
      description: "Save the conversation as Markdown",
      run: lazy(() => import("./export.ts"), "exportSession"),
    },
  ]),
  ...grouped("Files", [
    {
      name: "diff",
      argumentHint: "[path]",
      description: "Show what this session changed",
      isInstant: true,
      run: lazy(() => import("./diff.ts"), "diff"),
    },
    {
      name: "undo",
      description: "Take back the last prompt's file changes",
      run: lazy(() => import("./rewind.ts"), "undo"),
    },
    {
      name: "redo",
      description: "Reverse the last /undo or /rewind",
      run: lazy(() => import("./rewind.ts"), "redo"),
    },
    {
      name: "rewind",
      aliases: ["checkpoint"],
      argumentHint: "[N [both|conversation|code|summarize]]",
      description: "Go back to an earlier prompt: code, conversation or both",
      run: lazy(() => import("./rewind.ts"), "rewind"),
    },
    {
      name: "init",
      argumentHint: "[wishes]",
      description: "Have the model write or improve AGENTS.md",
      expand: async (args, context) => (await import("./init.ts")).init(args, context),
    },
  ]),
  ...grouped("Model", [
    {
      name: "model",
      argumentHint: "[provider/id]",
      description: "Go on with another model",
      run: lazy(() => import("./model.ts"), "model"),
    },
    {
      name: "effort",
      argumentHint: "[level]",
      description: "Set how hard the model thinks",
      run: lazy(() => import("./model.ts"), "effort"),
    },
  ]),
  ...grouped("Settings", [
    {
      name: "config",
      aliases: ["settings"],
      argumentHint: "[key=value]",
      description: "Show or change your settings",
      run: lazy(() => import("./config.ts"), "config"),
    },
    {
      name: "permissions",
      aliases: ["allowed-tools"],
      argumentHint: "[list | allow|ask|deny|remove RULE]",
      description: "Show, add or remove permission rules",
      run: lazy(() => import("./permissions.ts"), "permissions"),
    },
    {
      name: "hooks",
      description: "List the hooks and where they come from",
      isInstant: true,
      run: lazy(() => import("./inspect.ts"), "hooks"),
    },
    {
      name: "language",
      argumentHint: "[name]",
      description: "Set the language of replies and of the interface",
      run: lazy(() => import("./config.ts"), "language"),
    },
    {
      name: "theme",
      argumentHint: "[auto|dark|light]",
      description: "Choose colours for a dark or a light background",
      run: lazy(() => import("./config.ts"), "theme"),
    },
  ]),
  ...grouped("Inspect", [
    {
      name: "status",
      description: "Show this session's model, folder and settings",
      isInstant: true,
      run: lazy(() => import("./inspect.ts"), "status"),
    },
    {
      name: "context",
      description: "Show where the tokens are",
      isInstant: true,
      run: lazy(() => import("./context.ts"), "context"),
    },
    {
      name: "cost",
      aliases: ["usage", "stats"],
      description: "Show this session's tokens and cost",
      isInstant: true,
      run: lazy(() => import("./trace.ts"), "cost"),
    },
    {
      name: "trace",
      description: "Show what was decided in the last turn, and why",
      isInstant: true,
      run: lazy(() => import("./trace.ts"), "trace"),
    },
    {
      name: "tasks",
      aliases: ["bashes"],
      argumentHint: "[[stop] id]",
      description: "List the background jobs, or stop one",
      isInstant: true,
      run: lazy(() => import("./inspect.ts"), "tasks"),
    },
    {
      name: "doctor",
      description: "Check the settings, the key and the programs that haru needs",
      run: lazy(() => import("./doctor.ts"), "doctor"),
    },
    {
      name: "help",
      argumentHint: "[command]",
      description: "List the commands",
      isInstant: true,
      run: lazy(() => import("./help.ts"), "help"),
    },
  ]),
];
