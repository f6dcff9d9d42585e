import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { decodeText, isJsonObject, type Json, type JsonObject, messageOf } from "@haru/agent-sdk";
import { parseAllDocuments } from "yaml";
import { namesIn } from "../memory/layout.ts";

const MAX_KIB = 256;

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
  try {
    const stats = await stat(path);
    if (!stats.isFile() || stats.size > MAX_KIB * 1024) throw new Error(`must be a file of at most ${MAX_KIB} KiB`);
    const text = (await decodeText(await readFile(path))).replace(/\r\n?/g, "\n");
    const documents = parseAllDocuments(text, { merge: true, logLevel: "silent" });
    const cause = documents.flatMap(({ errors }) => errors)[0]?.message.split(":\n", 1)[0];
    const advice = /[{[].*[ ,[]\$\{/.test(text) ? `. Inside { } or [ ], quote a reference: "\${…}"` : "";
    if (cause) throw new Error(`not valid YAML: ${cause}${advice}`);
    const [value, ...more]: Json[] = documents.map((document) => document.toJS()).filter((each) => each !== null);
    if (more.length > 0 || !isJsonObject(value)) throw new Error("must be one map of fields, with at least steps");
    // An alias may lead back into itself, which JSON refuses.
    return JSON.parse(JSON.stringify(value));
  } catch (error) {
    throw new Error(`${path}: ${messageOf(error)}`);
  }
}
