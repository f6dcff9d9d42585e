import { hostOf, namesHost, ruleForCall } from "./call-pattern.ts";
import { byCheck, byMode, type Finding, firm } from "./findings.ts";
import type { PermissionMode } from "./modes.ts";
import type { Rule } from "./rule.ts";
import type { Action } from "./types.ts";

/** All that the internet does not route to: this machine, its networks, cloud metadata, multicast and the reserved. */
const PRIVATE_V4 = `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 168.63.129.16/32 169.254.0.0/16 172.16.0.0/12
  192.0.0.0/24 192.168.0.0/16 198.18.0.0/15 224.0.0.0/3`;
const PRIVATE_NAME = /^[^.]+$|\.(localhost|local|localdomain|internal|lan|home\.arpa)$/;

/** Whether an address, or a name by its spelling alone, is private. Takes a URL's host or a resolver's answer. */
export function isPrivateHost(host: string): boolean {
  const bare = host.replace(/^\[|\]$|\.$/g, "").toLowerCase();
  if (bare.includes(":")) return isPrivateV6(bare);
  if (!/^\d+(\.\d+){3}$/.test(bare)) return PRIVATE_NAME.test(bare);
  return [...PRIVATE_V4.matchAll(/(\S+)\/(\d+)/g)].some(([, net = "", bits]) =>
    bitsOf(bare).startsWith(bitsOf(net).slice(0, Number(bits))),
  );
}

function bitsOf(address: string): string {
  return address.replace(/(\d+)\.?/g, (_, byte: string) => Number(byte).toString(2).padStart(8, "0"));
}

function isPrivateV6(address: string): boolean {
  const short = URL.parse(`http://[${address}]`)?.hostname.slice(1, -1) ?? "";
  // The mapped, NAT64 and 6to4 forms lead to the IPv4 address inside them.
  const [, high, low] = /^(?:::ffff|64:ff9b:):(\w+):(\w+)$/.exec(short) ?? /^2002:(\w+):(\w+):/.exec(short) ?? [];
  if (high && low) {
    const bytes = [high, low].map((group) => Number.parseInt(group, 16)).flatMap((group) => [group >> 8, group & 255]);
    return isPrivateHost(bytes.join("."));
  }
  return !/^[23]\w{3}:/.test(short) || /^(2002|2001:0?):/.test(short);
}

/** WebFetch and WebSearch change nothing here, but what they send leaves the machine. */
export function judgeWeb({ tool, input, subject }: Action, mode: PermissionMode, grants: Rule[]): Finding[] {
  if (tool.name !== "WebFetch" && tool.name !== "WebSearch") return [];
  const host = hostOf(input.url);
  const always = [ruleForCall(tool.name, input, subject, true)];
  // Names are looked up only once the gate has passed them. One that proves private comes back with `leads_to`.
  const place = host && isPrivateHost(host) ? "a private address" : input.leads_to;
  if (host && typeof place === "string" && !grants.some((rule) => namesHost(rule, host))) {
    const reason = `${host} leads to ${place}, and no rule names that host`;
    return [{ ...firm(byCheck("private address", "ask", reason)), always }];
  }
  if (grants.length > 0) return [];
  return [
    { ...byMode(mode, "ask", host ? `no rule allows fetching from ${host}` : "no rule allows web searches"), always },
  ];
}
