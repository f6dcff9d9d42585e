import { join } from "node:path";
import { type JsonObject, messageOf } from "@haru/agent-sdk";
import { namesIn } from "../files/disk.ts";
import { parseYamlMap, readYamlText } from "../files/yaml.ts";

export interface WorkflowFile {
  name: string;
  path: string;
}

export function workflowsFolder(haruHome: string): string {
  return join(haruHome, "workflows");
}

export function workflowFiles(haruHome: string): WorkflowFile[] {
  const folder = workflowsFolder(haruHome);
  return namesIn(folder).flatMap((file) => {
    const name = /^([^.].*)\.ya?ml$/i.exec(file)?.[1];
    return name ? { name: name.normalize(), path: join(folder, file) } : [];
  });
}

export function findWorkflow(haruHome: string, typed: string): WorkflowFile {
  const wanted = typed.normalize().replace(/\.ya?ml$/i, "");
  const files = workflowFiles(haruHome);
  const [file, twin] = files.filter(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (file && twin) throw new Error(`${file.path} and ${twin.path} have the same name. Rename one.`);
  if (file) return file;
  const others = files.length > 0 ? ` There are: ${files.map(({ name }) => name).join(", ")}.` : "";
  throw new Error(`There is no workflow ${wanted} in ${workflowsFolder(haruHome)}.${others}`);
}

export async function readYaml({ path }: WorkflowFile): Promise<JsonObject> {
  let text = "";
  try {
    text = await readYamlText(path);
    // An alias may lead back into itself, which JSON refuses.
    return JSON.parse(JSON.stringify(await parseYamlMap(text, "steps")));
  } catch (error) {
    const hasBareReference = error instanceof SyntaxError && /[{[].*[ ,[]\$\{/.test(text);
    const advice = hasBareReference ? `. Inside { } or [ ], quote a reference: "\${…}"` : "";
    throw new Error(`${path}: ${messageOf(error)}${advice}`);
  }
}
