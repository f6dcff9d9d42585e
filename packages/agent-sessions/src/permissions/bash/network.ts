import { parseFlags } from "./flags.ts";
import { readGit } from "./git.ts";
import { isComputed } from "./locate.ts";
import type { Invocation } from "./types.ts";

const FETCHERS = /^(curl|wget|https?|xh|aria2c)$/;
const OTHERS =
  /^(ssh|scp|sftp|rsync|ftp|nc|ncat|netcat|socat|telnet|ping|dig|nslookup|host|mailx?|sendmail|mutt|gh|glab|aws|gcloud|az|open|xdg-open)$/;
const PUBLISHERS = /^(npm|pnpm|yarn|bun|cargo|docker|gem|twine)$/;
/** Flags of curl and its kin that send nothing anywhere else. */
const FETCH_FLAGS = `-sSfLiIvkqOG -XHdoFuAmw= --silent --show-error --fail --location --head --request= --header= --data=
  --data-raw= --data-binary= --data-urlencode= --json= --form= --output= --max-time=`;

/** The hosts or remotes of a command that uses the network: none if they cannot be told, undefined if it does not. */
export function destinationsOf(invocation: Invocation): string[] | undefined {
  const { name, args } = invocation;
  if (FETCHERS.test(name)) {
    const { operands, isListed } = parseFlags(args, FETCH_FLAGS);
    if (!isListed || operands.some(isComputed)) return [];
    return operands.map(({ value }) => URL.parse(value.includes("://") ? value : `http://${value}`)?.hostname ?? value);
  }
  if (name === "git") {
    const call = readGit(invocation);
    if (!/^(push|fetch|pull|clone|ls-remote|send-email)$/.test(call.subcommand)) return undefined;
    const { operands, isListed } = parseFlags(call.args, "-ufqv --set-upstream --tags --rebase --ff-only --prune");
    return isListed && call.isUsual ? operands.slice(0, 1).map(({ value }) => value) : [];
  }
  const isPublishing = PUBLISHERS.test(name) && args.some(({ value }) => /^(publish|push|upload)$/.test(value));
  return OTHERS.test(name) || isPublishing ? [] : undefined;
}

/** Whether the text of a rule holds each destination as a whole name. */
export function namesAll(ruleContent: string, destinations: string[]): boolean {
  const names = ruleContent.toLowerCase().split(/[\s/:@"']+/);
  return destinations.length > 0 && destinations.every((destination) => names.includes(destination.toLowerCase()));
}
