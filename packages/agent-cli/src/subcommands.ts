import type { Environment } from "@haru/agent-sdk";

export interface Subcommand {
  name: string;
  usage: string;
  about: string;
  /** What it gives takes the words after the name, and gives the exit code. */
  load(): Promise<(args: string[], place: { cwd: string; env: Environment }) => Promise<number>>;
}

export const SUBCOMMANDS: Subcommand[] = [
  {
    name: "sessions",
    usage: "list|show|export|import|delete",
    about: "manage saved sessions",
    load: async () => (await import("./commands/sessions.ts")).runSessionsCommand,
  },
  {
    name: "plugin",
    usage: "...",
    about: "install and manage plugins",
    load: async () => (await import("./commands/plugin.ts")).runPluginCommand,
  },
  {
    name: "mcp",
    usage: "...",
    about: "add and manage MCP servers",
    load: async () => (await import("./commands/mcp.ts")).runMcpCommand,
  },
  {
    name: "memory",
    usage: "...",
    about: "search and tend what haru remembers",
    load: async () => (await import("./commands/memory.ts")).runMemoryCommand,
  },
  {
    name: "skill",
    usage: "...",
    about: "run, make and manage program skills",
    load: async () => (await import("./commands/skill.ts")).runSkillCommand,
  },
  {
    name: "workflow",
    usage: "run|list",
    about: "run skills one after another",
    load: async () => (await import("./commands/workflow.ts")).runWorkflowCommand,
  },
  {
    name: "connect",
    usage: "[NAME]",
    about: "set up a chat, mail, a calendar and more",
    load: async () => (await import("./commands/connect.ts")).runConnectCommand,
  },
  {
    name: "schedule",
    usage: "add|list|remove|run|history",
    about: "run things at set times",
    load: async () => (await import("./commands/schedule.ts")).runScheduleCommand,
  },
  {
    name: "serve",
    usage: "",
    about: "run the schedules and the chats",
    load: async () => (await import("./commands/service-run.ts")).runSupervised,
  },
  {
    name: "service",
    usage: "install|status|uninstall",
    about: "keep haru serve running",
    load: async () => (await import("./commands/service.ts")).runServiceCommand,
  },
  {
    name: "backup",
    usage: "[FILE]",
    about: "pack your home to move it",
    load: async () => (await import("./commands/backup.ts")).runBackupCommand,
  },
  {
    name: "restore",
    usage: "FILE",
    about: "unpack it on another machine",
    load: async () => (await import("./commands/restore.ts")).runRestoreCommand,
  },
  {
    name: "doctor",
    usage: "",
    about: "check the set-up and each connection",
    load: async () => (await import("./commands/doctor.ts")).runDoctorCommand,
  },
];
