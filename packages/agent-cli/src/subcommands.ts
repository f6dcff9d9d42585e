import type { Definition } from "./commands/frame.ts";

export interface Subcommand {
  name: string;
  aliases?: string[];
  usage: string;
  about: string;
  load(): Promise<Definition>;
}

/** It goes on into a session, so it takes the main flags, and has no module. */
export const SETUP = { name: "setup", about: "choose a provider and store its key" };

export const SUBCOMMANDS: Subcommand[] = [
  {
    name: "sessions",
    usage: "list|show|export|import|delete",
    about: "manage saved sessions",
    load: () => import("./commands/sessions.ts"),
  },
  {
    name: "plugin",
    aliases: ["plugins"],
    usage: "...",
    about: "install and manage plugins",
    load: () => import("./commands/plugin.ts"),
  },
  {
    name: "mcp",
    usage: "...",
    about: "add and manage MCP servers",
    load: () => import("./commands/mcp.ts"),
  },
  {
    name: "memory",
    usage: "...",
    about: "search and tend what haru remembers",
    load: () => import("./commands/memory.ts"),
  },
  {
    name: "skill",
    usage: "...",
    about: "run, make and manage program skills",
    load: () => import("./commands/skill.ts"),
  },
  {
    name: "workflow",
    usage: "run|list",
    about: "run skills one after another",
    load: () => import("./commands/workflow.ts"),
  },
  {
    name: "connect",
    usage: "[NAME]",
    about: "set up a chat, mail, a calendar and more",
    load: () => import("./commands/connect.ts"),
  },
  {
    name: "schedule",
    usage: "add|list|remove|run|history",
    about: "run things at set times",
    load: () => import("./commands/schedule.ts"),
  },
  {
    name: "serve",
    usage: "",
    about: "run the schedules and the chats",
    load: () => import("./commands/serve.ts"),
  },
  {
    name: "service",
    usage: "install|status|uninstall",
    about: "keep haru serve running",
    load: () => import("./commands/service.ts"),
  },
  {
    name: "backup",
    usage: "[FILE]",
    about: "pack your home to move it",
    load: () => import("./commands/backup.ts"),
  },
  {
    name: "restore",
    usage: "FILE",
    about: "unpack it on another machine",
    load: () => import("./commands/restore.ts"),
  },
  {
    name: "doctor",
    usage: "",
    about: "check the set-up and each connection",
    load: () => import("./commands/doctor.ts"),
  },
  {
    name: "completion",
    usage: "bash|zsh|fish",
    about: "print a script for the Tab key",
    load: () => import("./commands/completion.ts"),
  },
];
