import * as z from "zod";

/** A name becomes a folder and a part of an id. */
export const NAME: RegExp = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,79}$/u;

const name = z.string().regex(NAME, "expected letters, digits, dots, hyphens and underscores, at most 80");
const text = z.string().optional();
const object = z.record(z.string(), z.unknown());
const paths = z.union([z.string(), z.array(z.string())], "expected a path or a list of paths");
const part = z.union([z.string(), object]);
const parts = z.union([part, z.array(part)], "expected a path, an object or a list of them").optional();
const optionValue = z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]);

const option = z.object({
  type: z.enum(["string", "number", "boolean", "directory", "file"]).default("string"),
  title: text,
  description: text,
  required: z.boolean().optional(),
  default: optionValue.optional(),
  sensitive: z.boolean().optional(),
  multiple: z.boolean().optional(),
  min: z.number().optional(),
  max: z.number().optional(),
});

export const manifestSchema = z.object({
  name: z.string().regex(/\S/, "expected a name"),
  displayName: text,
  version: text,
  description: text,
  author: z.union([z.string(), z.object({ name: text })]).optional(),
  homepage: text,
  license: text,
  keywords: z.array(z.string()).optional(),
  defaultEnabled: z.boolean().optional(),
  dependencies: z.array(z.union([z.string(), z.object({ name: z.string(), marketplace: text })])).optional(),
  skills: paths.optional(),
  commands: z.union([paths, object], "expected a path or a list of paths").optional(),
  agents: paths.optional(),
  outputStyles: paths.optional(),
  workflows: paths.optional(),
  hooks: parts,
  mcpServers: parts,
  lspServers: parts,
  userConfig: z.record(z.string().regex(/^[A-Za-z_]\w*$/), option).optional(),
});

const pinned = { ref: text, sha: text, path: text };
const remoteSource = z.discriminatedUnion("source", [
  z.object({ source: z.literal("github"), repo: z.string(), ...pinned }),
  z.object({ source: z.enum(["url", "git", "git-subdir"]), url: z.string(), ...pinned }),
  z.object({ source: z.literal("npm"), package: z.string(), version: text, registry: text }),
  z.object({ source: z.enum(["archive", "command", "pip"]) }),
]);

export const entrySchema = manifestSchema.extend({
  name,
  source: z.union([z.string(), remoteSource], "expected a path, or a github, url, git-subdir or npm source"),
  category: text,
  tags: z.array(z.string()).optional(),
  strict: z.boolean().optional(),
});

/** Entries are checked one by one, so that a bad one does not hide the rest. */
export const catalogueSchema = z.object({
  name,
  owner: z.object({ name: text }).optional(),
  metadata: z.object({ pluginRoot: text }).optional(),
  renames: z.record(z.string(), z.string().nullable()).optional(),
  plugins: z.array(z.unknown()),
});

export const marketplaceSourceSchema = z.discriminatedUnion("source", [
  z.object({ source: z.literal("github"), repo: z.string(), ref: text, path: text }),
  z.object({ source: z.literal("git"), url: z.string(), ref: text, path: text }),
  z.object({ source: z.literal("url"), url: z.string(), headers: z.record(z.string(), z.string()).optional() }),
  z.object({ source: z.enum(["file", "directory"]), path: z.string() }),
  z.object({ source: z.literal("settings"), plugins: z.array(z.unknown()) }),
]);

export const knownSchema = z.record(
  z.string(),
  z.looseObject({ source: z.unknown(), installLocation: z.string(), lastUpdated: text, gitCommitSha: text }),
);

const installation = z.looseObject({
  scope: text,
  projectPath: text,
  installPath: z.string(),
  version: text,
  installedAt: text,
  lastUpdated: text,
  gitCommitSha: text,
  /** Of the files and the entry, as installed. */
  digest: text,
  /** The marketplace's entry at that time, since it may declare hooks and servers. */
  entry: z.unknown().optional(),
});

export const installedSchema = z.looseObject({
  version: z.literal([1, 2]),
  plugins: z.record(z.string(), z.union([z.array(installation), installation])),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type Entry = z.infer<typeof entrySchema>;
export type Option = z.infer<typeof option>;
export type OptionValue = z.infer<typeof optionValue>;
export type MarketplaceSource = z.infer<typeof marketplaceSourceSchema>;
export type FetchedSource = Exclude<MarketplaceSource, { source: "settings" }>;
export type Known = z.infer<typeof knownSchema>;
export type Installation = z.infer<typeof installation>;
export type Installed = z.infer<typeof installedSchema>;

/** Gives what the schema keeps of the value, or throws an error that names the field. */
export function checked<T>(schema: z.ZodType<T>, value: unknown, where: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new Error([where, issue?.path.join("."), issue?.message].filter(Boolean).join(": "));
}
