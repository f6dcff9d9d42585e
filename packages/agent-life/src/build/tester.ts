import { dirname } from "node:path";
import { type Tool, type ToolOutput, textBlock } from "@haru/agent-sdk";
import * as z from "zod";
import { isSame } from "../manage/files.ts";
import { skillsFolder } from "../manage/installed.ts";
import { describeCases, runExamples } from "../manage/run-examples.ts";
import { type Draft, type Version, versionOf } from "./draft.ts";
import { changesBetween } from "./review.ts";

export interface Tested extends Version {
  text: string;
  hasPassed: boolean;
}

const WARNING = "Testing runs this code with your own access to files and the network.";

/** Tests a draft through the gate, for the model and for haru alike, and keeps what it saw. */
export class Tester {
  readonly #draft: Draft;
  #latest: Tested | undefined;
  #isAllowed = false;

  constructor(draft: Draft) {
    this.#draft = draft;
  }

  /** The result for exactly this content, if it was the last to be tested. */
  resultFor({ files }: Version): Tested | undefined {
    return this.#latest && isSame(this.#latest.files, files) ? this.#latest : undefined;
  }

  readonly tool: Tool = {
    name: "TestSkill",
    description: "Validate the draft skill, and run its examples.",
    input: z.object({}),
    tier: "destructive",
    isUnwatched: true,
    subject: () => "",
    // Validating runs no code, so nobody is asked about a draft that is not valid.
    prepare: async () => {
      const version = await versionOf(this.#draft);
      const seen = this.#latest ?? this.#draft.original;
      return {
        input: {},
        subject: () => version.reading.manifest.id,
        consent: {
          isGiven: this.#isAllowed,
          label: "TestSkill, until this build ends",
          give: async () => {
            this.#isAllowed = true;
          },
        },
        preview: () => changesBetween(seen?.files ?? new Map(), version.files, [WARNING]),
        run: (_, { signal }) => this.#test(version, signal),
      };
    },
    run: () => Promise.reject(new Error("A draft is tested only through the gate.")),
  };

  async #test(version: Version, signal: AbortSignal): Promise<ToolOutput> {
    const { home, original } = this.#draft;
    const parent = original ? dirname(original.folder) : skillsFolder(home);
    const cases = await runExamples({ code: version.files, origin: original?.folder, parent }, home.env, signal);
    const { text, hasPassed } = describeCases(cases);
    this.#latest = { ...version, text, hasPassed };
    const details = { type: "summary" as const, text: text.slice(text.lastIndexOf("\n") + 1) };
    return { content: [textBlock(text.toWellFormed())], isError: !hasPassed, details };
  }
}
