// Gmail's IMAP extensions, played on Dovecot: a label is kept as a keyword, and an id is made from the message's GUID.
import { hash } from "node:crypto";
import { fromUtf7 } from "./wire.ts";

const KEYWORD = "gm_";

/** Gmail's labels among the flags of a stored message. */
export function labelsOf(flags: string[]): string[] {
  return wireLabels(flags).map(fromUtf7);
}

function wireLabels(flags: string[]): string[] {
  const keywords = flags.filter((flag) => flag.startsWith(KEYWORD));
  return keywords.map((keyword) => Buffer.from(keyword.slice(KEYWORD.length), "hex").toString());
}

/** Throws what Gmail would refuse. */
export function commandForDovecot(command: string): string {
  if (/^\S+ (?:UID )?FETCH /.test(command)) {
    return command.replace("X-GM-MSGID", "X-GUID").replace("X-GM-LABELS", "FLAGS");
  }
  const [, store, labels = ""] = /^(\S+ UID STORE \S+ [+-])X-GM-LABELS \((.*)\)\r\n$/s.exec(command) ?? [];
  if (store) {
    if (/[^ -~]/.test(labels)) throw new Error("A label must be in modified UTF-7");
    const names = [...labels.matchAll(/"([^"]*)"|(\S+)/g)].map(([, quoted, atom]) => quoted ?? atom ?? "");
    return `${store}FLAGS (${names.map((name) => KEYWORD + Buffer.from(name).toString("hex")).join(" ")})\r\n`;
  }
  const [head, search, quoted, length] = /^(.*) X-GM-RAW (?:"((?:[^"\\]|\\.)*)"|\{(\d+)\+?\}\r\n)/.exec(command) ?? [];
  if (!head || !search) return command;
  const end = head.length + Number(length ?? 0);
  const query = quoted ?? command.slice(head.length, end);
  if (/[^ -~]/.test(query) && !(length && search.includes("CHARSET UTF-8"))) {
    throw new Error("A search that is not ASCII needs CHARSET UTF-8 and a literal");
  }
  const keys = query.split(" ").map((term) => {
    const [, field = "text", word = ""] = /^(?:(from|subject):)?(.*)/s.exec(term) ?? [];
    return `${field.toUpperCase()} {${word.length}+}\r\n${word}`;
  });
  return `${search} ${keys.join(" ")}${command.slice(end)}`;
}

export function responseAsGmail(response: string, command: string): string {
  if (!/^\* \d+ FETCH /.test(response)) return response;
  // Ids lie past 2^63 and differ only in digits that a double would lose.
  const idOf = (guid: string): bigint => 18_000_000_000_000_000_000n + BigInt(`0x${hash("sha1", guid).slice(0, 8)}`);
  const identified = response.replace(/X-GUID ("[^"]*"|[^ )]+)/, (_, guid: string) => `X-GM-MSGID ${idOf(guid)}`);
  return identified.replace(/FLAGS \(([^)]*)\)(.*)/s, (_, all: string, rest: string) => {
    const flags = all.split(" ");
    const labels = wireLabels(flags).map((label) => `"${label}"`);
    const plain = `FLAGS (${flags.filter((flag) => !flag.startsWith(KEYWORD)).join(" ")})`;
    const asked = command.includes("X-GM-LABELS") ? ` X-GM-LABELS (${labels.join(" ")})` : "";
    return plain + asked + rest.replace(` FLAGS (${all})`, "");
  });
}
