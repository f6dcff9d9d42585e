import { textOf } from "../../model/messages.ts";
import type { ToolDetails, ToolOutput } from "../../model/tool-result.ts";
import type { Tool, Workspace } from "../tool.ts";
import { createFileTools } from "./file-tools.ts";

export interface TestTools {
  tool(name: string): Tool;
  run(name: string, input: object, signal?: AbortSignal): Promise<ToolOutput & { text: string }>;
  read(file: string, range?: object): Promise<string>;
  write(file: string, content: string): Promise<ToolOutput>;
  edit(file: string, from: string, to: string, all?: boolean): Promise<ToolOutput>;
  preview(name: string, input: object): Promise<ToolDetails | undefined>;
}

/** For tests: one agent's file tools, called with validated input as the gate calls them. */
export function testTools(workspace: Workspace): TestTools {
  const tools = createFileTools(workspace);
  const tool = (name: string): Tool => {
    const found = tools.find((candidate) => candidate.name === name);
    if (!found) throw new Error(`No tool is named ${name}.`);
    return found;
  };
  const run: TestTools["run"] = async (name, input, signal = new AbortController().signal) => {
    const output = await tool(name).run(tool(name).input.parse(input), { signal, progress() {} });
    return { ...output, text: textOf(output) };
  };
  return {
    tool,
    run,
    read: async (file_path, range) => (await run("Read", { file_path, ...range })).text,
    write: (file_path, content) => run("Write", { file_path, content }),
    edit: (file_path, old_string, new_string, replace_all) =>
      run("Edit", { file_path, old_string, new_string, replace_all }),
    preview: async (name, input) => tool(name).preview?.(input),
  };
}
