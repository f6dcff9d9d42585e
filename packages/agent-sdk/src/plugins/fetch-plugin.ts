import { stat } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "@haru/agent-core";
import { type Copied, copyTree, digestOf } from "./copy-tree.ts";
import { readObject } from "./files.ts";
import { checkOut } from "./git.ts";
import { folderOf } from "./marketplaces.ts";
import { fetchPackage } from "./npm.ts";
import type { Offer } from "./offers.ts";
import { type Contents, readPlugin } from "./read-plugin.ts";
import { gitUrlOf, identityOf } from "./sources.ts";
import type { Stage } from "./staging.ts";

/** A plugin that has been fetched and checked, but is not installed yet. */
export interface Candidate extends Copied {
  contents: Contents;
  version: string;
  commit?: string;
  digest: string;
}

interface Origin {
  folder: string;
  /** How far its links may lead. */
  boundary?: string;
  commit?: string;
  version?: string;
}

export async function fetchPlugin(stage: Stage, offer: Offer): Promise<Candidate> {
  const { folder, boundary = folder, commit, version } = await obtain(stage, offer);
  const target = join(stage.folder, "plugin");
  stage.context.progress(`Copying ${offer.id}`);
  const before = await stat(boundary);
  const copied = await copyTree(folder, target, boundary, stage.signal);
  if ((await stat(boundary)).ino !== before.ino) throw new Error("Its marketplace was updated meanwhile. Try again.");

  const contents = await readPlugin(target, offer.entry).catch((error: unknown) => {
    throw new Error(messageOf(error).replaceAll(`${target}/`, ""));
  });
  const digest = digestOf(JSON.stringify([[...copied.files], offer.entry]));
  return {
    ...copied,
    contents,
    commit,
    digest,
    version: contents.about.version || version || (commit ?? digest).slice(0, 12),
  };
}

async function obtain(stage: Stage, { entry: { source }, marketplace, catalogue }: Offer): Promise<Origin> {
  if (typeof source === "string") {
    return { folder: folderOf(catalogue, source), boundary: catalogue.root, commit: marketplace.commit };
  }
  if (source.source === "npm") {
    const folder = await fetchPackage(stage, source);
    const { version } = await readObject(join(folder, "package.json")).catch(() => ({ version: undefined }));
    return { folder, version: typeof version === "string" ? version : undefined };
  }
  if (!("repo" in source || "url" in source)) throw new Error(`haru does not support ${source.source} sources.`);
  // Only a marketplace on this machine may name a repository on it.
  const mayBeLocal = marketplace.source.source === "settings" || identityOf(marketplace.source).startsWith("/");
  return checkOut(stage, { ...source, url: gitUrlOf(source) }, mayBeLocal);
}
