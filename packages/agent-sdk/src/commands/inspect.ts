import { counted, findEndpoint, modelName, oneLine, textOf } from "@haru/agent-core";
import { type ConfiguredHook, formatCost, usageOf } from "@haru/agent-sessions";
import { invoke } from "../invoke.ts";
import { modelConfigOf } from "../models.ts";
import type { CommandContext, CommandResult, OutputBlock } from "./command.ts";
import { outputOf } from "./output.ts";
import { nameOf } from "./sessions.ts";
import { shortPath } from "./wording.ts";

const [COMMAND_LENGTH, MINUTE_MS] = [100, 60_000];

export async function status(_args: string, context: CommandContext): Promise<CommandResult> {
  const { agent, host } = context;
  const { configuration, plugins } = host.setup;
  const { costUsd } = usageOf(agent.timeline.all);
  const paths = (list: string[]): string => list.map((path) => shortPath(path, host)).join(", ");
  const servers = host.mcp.servers();
  const skills = host.skills.list().length;
  const hooks = agent.hooks.list().length;
  const rows = [
    ["Session", agent.timeline.sessionId],
    ["Name", nameOf(agent)],
    ["Saved in", agent.path === undefined ? "not saved" : shortPath(agent.path, host)],
    ["Folder", paths([agent.cwd, ...configuration.directories])],
    ["Trust", configuration.untrusted && "some of this folder's settings are skipped"],
    ["Model", modelName(agent.models.current.info)],
    ...(await serviceRows(context)),
    ["Effort", agent.models.effort ?? "auto"],
    ["Mode", host.mode()],
    ["Context", `${Math.round(agent.compactor.meter().share * 100)}% used`],
    ["Cost", costUsd === null ? "unknown" : formatCost(costUsd)],
    ["Settings", paths(configuration.files) || "none"],
    ["Rules", configuration.rules.length > 0 && String(configuration.rules.length)],
    ["Hooks", hooks > 0 && String(hooks)],
    ["Skills", skills > 0 && String(skills)],
    ["Plugins", plugins.map(({ name }) => name).join(", ")],
    ["MCP servers", servers.map(({ name, status }) => `${name} (${status})`).join(", ")],
  ];
  const shown = rows.flatMap(([name, value]) => (name && value ? [[name, value]] : []));
  return outputOf([{ type: "table", rows: shown, quoted: [nameOf(agent) ?? "", ...plugins.map(({ name }) => name)] }]);
}

async function serviceRows({ agent, host }: CommandContext): Promise<string[][]> {
  const model = agent.models.current;
  if (model === host.options.model) return [];
  const { baseUrl, keySource = "none" } = findEndpoint(model.info.provider, await modelConfigOf(host));
  return [
    ["Address", baseUrl],
    ["Key", shortPath(keySource, host)],
  ];
}

export async function hooks(_args: string, { agent, host }: CommandContext): Promise<CommandResult> {
  const { allowsHooks, untrusted } = host.setup.configuration;
  const blocks = [...Map.groupBy(agent.hooks.list(), ({ source }) => source)].flatMap(
    ([source, own]): OutputBlock[] => [
      { type: "heading", text: shortPath(source, host) },
      { type: "table", rows: own.map((hook) => [hook.event, hook.matcher || "*", describeHandler(hook)]) },
    ],
  );
  const skipped = untrusted?.items.filter((item) => item.startsWith("hook ")).length ?? 0;
  const notes = [
    ...(blocks.length === 0 ? ["There are no hooks."] : []),
    ...(allowsHooks ? [] : ["The settings turn hooks off."]),
    ...(skipped > 0 ? [`Skipped ${counted(skipped, "hook")} of this folder, which is not trusted.`] : []),
  ];
  return outputOf(notes.length > 0 ? [...blocks, { type: "text", text: notes.join("\n") }] : blocks);
}

function describeHandler({ handler }: ConfiguredHook): string {
  const { type = "command", command, args, url, prompt, server, tool } = handler;
  const words = [command, ...(Array.isArray(args) ? args : []), url, prompt, server, tool].filter(Boolean).join(" ");
  return [type === "command" ? "" : type, words, handler.if && `if ${handler.if}`].filter(Boolean).join(" · ");
}

export async function tasks(args: string, { agent, signal }: CommandContext): Promise<CommandResult> {
  const jobs = agent.shell.jobs();
  if (args) {
    const wanted = args.replace(/^stop\s+/i, "");
    const job = jobs.find(({ id }) => id === wanted);
    if (!job) throw new Error(`There is no background job ${wanted}. /tasks lists them.`);
    if (wanted !== args) {
      const { message } = await invoke(
        agent,
        { name: "TaskStop", input: { task_id: wanted }, approval: "given" },
        signal,
      );
      if (message.isError) throw new Error(textOf(message));
      return { text: `Stopped ${wanted}.` };
    }
    const tail = job.tail.trimEnd();
    return outputOf([
      { type: "table", rows: [[job.id, job.status, job.command]], quoted: [job.command] },
      { type: "text", text: tail || "It has printed nothing.", isQuoted: tail !== "" },
    ]);
  }
  if (jobs.length === 0) return { text: "There are no background jobs." };
  const rows = jobs.map(({ id, status, isRunning, startedAt, command }) => {
    const elapsed = Date.now() - startedAt;
    const age = elapsed < MINUTE_MS ? `${Math.round(elapsed / 1000)}s` : `${Math.floor(elapsed / MINUTE_MS)}m`;
    return [id, isRunning ? `Running for ${age}` : status, oneLine(command, COMMAND_LENGTH)];
  });
  return outputOf([
    { type: "table", rows, quoted: jobs.map(({ command }) => command) },
    { type: "text", text: "/tasks ID shows the end of a job's output, and /tasks stop ID ends the job." },
  ]);
}
