import { ConfigError, isJsonObject, type JsonObject, parseJson } from "@haru/agent-sdk";

export interface EntryFlags {
  transport?: "stdio" | "http" | "sse";
  env?: string[];
  header?: string[];
  clientId?: string;
  callbackPort?: number;
}

export function entryFromFlags(target: string, args: string[], flags: EntryFlags): JsonObject {
  const { env, header, clientId, callbackPort } = flags;
  const isUrl = /^https?:\/\//i.test(target);
  const type = flags.transport ?? (isUrl ? "http" : "stdio");
  const oauth = { ...(clientId && { clientId }), ...(callbackPort !== undefined && { callbackPort }) };
  const hasOauth = Object.keys(oauth).length > 0;
  if (type === "stdio") {
    if (header || hasOauth) throw new ConfigError("Headers and logins are for a server with a URL. Use --env.");
    return { type, command: target, args, ...(env && { env: pairs(env, /^(\w+)=(.*)$/s, "--env NAME=value") }) };
  }
  if (!isUrl && !target.startsWith("${")) throw new ConfigError("The URL must begin with http:// or https://.");
  if (env || args.length > 0) throw new ConfigError("Variables and arguments are for a command. Use --header.");
  const headers = header && pairs(header, /^([\w-]+):\s*(.*)$/, '--header "Name: value"');
  return { type, url: target, ...(headers && { headers }), ...(hasOauth && { oauth }) };
}

export function entryFromJson(text: string): JsonObject {
  // The parser's own message would quote the entry, which may hold a secret.
  const entry = parseJson(text);
  if (isJsonObject(entry)) return entry;
  throw new ConfigError(`The entry must be a JSON object, such as '{"command":"my-server"}'.`);
}

function pairs(texts: string[], shape: RegExp, usage: string): JsonObject {
  return Object.fromEntries(
    texts.map((text) => {
      const [, name, value = ""] = shape.exec(text) ?? [];
      if (!name) throw new ConfigError(`Write it as ${usage}.`);
      return [name, value];
    }),
  );
}
