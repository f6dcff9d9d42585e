import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import type { JsonObject } from "../../packages/agent-core/src/index.ts";
import { bash, catFiles, catSteps } from "../cat-rounds.ts";
import { ensure, run } from "../measure.ts";
import { sessionOf } from "../sessions.ts";
import type { Cost, Job, Site, Subject } from "./site.ts";

const [FLAT, LINEAR] = [1, 10];
const MAY_WRITE = ["--allowedTools", "Edit", "Bash"];

function calling(site: Site, name: string, input: JsonObject, result: string, ...flags: string[]): Promise<Cost> {
  return site.converse([{ call: { name, input } }, { after: result }], "Go.", ...flags);
}

const start: Job[] = [
  { what: "one reply", time: FLAT, memory: FLAT, run: (site) => site.converse([{}]) },
  { what: "the interface echoes a key", time: FLAT, memory: FLAT, run: (site) => site.interact("쀀", "쀀") },
];

export const rounds: Subject = {
  title: "1,000 rounds",
  size: 1000,
  fill: ({ scratch, size }) => scratch.write(catFiles(size)),
  jobs: [
    {
      what: "`cat` in each",
      time: LINEAR,
      memory: LINEAR,
      run: (site) => site.converse(catSteps(site.size, bash), "Go.", "--max-turns", "2000"),
    },
  ],
};

const NEEDLE = "src/0/0/needle.ts";
/** At the top, where a snapshot finds it even if it stops at one of its limits. */
const NOTES = "notes.txt";

function changing(site: Site, ...flags: string[]): Promise<Cost> {
  const mark = randomUUID();
  return calling(
    site,
    "Bash",
    { command: `echo ${mark} | tr - _ | tee ${NOTES}` },
    mark.replaceAll("-", "_"),
    ...flags,
  );
}

export const repository: Subject = {
  title: "100,000 files",
  size: 100_000,
  async fill({ scratch, size }) {
    for (let n = 0; n < size; n++) {
      const folder = scratch.path(`src/${Math.floor(n / 2500)}/${Math.floor(n / 50) % 50}`);
      if (n % 50 === 0) mkdirSync(folder, { recursive: true });
      writeFileSync(`${folder}/module${n}.ts`, `export const value${n} = compute(${n});\n`.repeat(25));
    }
    scratch.write({ [NEEDLE]: "needle\n" });
    await run(["git", "init", "--quiet"], scratch);
    // The index is what `git status` reads. The objects would only double the disk space.
    await run(["sh", "-c", "git ls-files --others -z | git update-index --add --info-only -z --stdin"], scratch);
    const commit = "git -c user.name=Bench -c user.email=bench@example.com commit-tree -m Start";
    await run(["sh", "-c", `git update-ref HEAD $(${commit} $(git write-tree --missing-ok))`], scratch);
  },
  jobs: [
    ...start,
    {
      what: "Glob of one file",
      time: LINEAR,
      memory: FLAT,
      run: (site) => calling(site, "Glob", { pattern: "**/need*.ts" }, NEEDLE),
    },
    {
      what: "Glob of all",
      time: LINEAR,
      memory: LINEAR,
      run: (site) => calling(site, "Glob", { pattern: "**/*.ts" }, `of ${site.size + 1} files`),
    },
    { what: "Grep", time: LINEAR, memory: FLAT, run: (site) => calling(site, "Grep", { pattern: "needle" }, NEEDLE) },
    { what: "`@` completion", time: LINEAR, memory: LINEAR, run: (site) => site.interact("@needl", "needle.ts") },
    {
      what: "Edit",
      time: FLAT,
      memory: FLAT,
      async run(site) {
        site.scratch.write({ [NEEDLE]: "needle\n" });
        const cost = await calling(
          site,
          "Edit",
          { file_path: NEEDLE, old_string: "needle", new_string: "pin" },
          "",
          ...MAY_WRITE,
        );
        ensure(site.scratch.read(NEEDLE) === "pin\n", "the edit to be made");
        return cost;
      },
    },
    {
      what: "the first command that changes a file",
      time: LINEAR,
      memory: LINEAR,
      run(site) {
        rmSync(site.scratch.path("~/.haru/checkpoints"), { recursive: true, force: true });
        return changing(site, ...MAY_WRITE);
      },
    },
    { what: "a later one", time: LINEAR, memory: LINEAR, run: (site) => changing(site, ...MAY_WRITE) },
    {
      what: "`/undo` of that",
      // It lists the stored copies, to keep them within their limit.
      time: LINEAR,
      memory: FLAT,
      async run(site) {
        site.scratch.write({ [NOTES]: "Before\n" });
        await changing(site, ...MAY_WRITE);
        const cost = await site.command(["-c", "-p", "/undo"], `restored ${NOTES}`);
        ensure(site.scratch.read(NOTES) === "Before\n", "the file to be restored");
        return cost;
      },
    },
  ],
};

export const sessions: Subject = {
  title: "3,000 sessions",
  size: 3000,
  async fill({ scratch, size }) {
    for (let made = 0; made < size; made++) (await sessionOf(scratch, 100)).close();
  },
  jobs: [
    {
      what: "`sessions list`",
      time: LINEAR,
      memory: LINEAR,
      run: (site) => site.command(["sessions", "list"], (output) => output.trim().split("\n").length === site.size),
    },
    {
      what: "`-c`",
      time: LINEAR,
      memory: FLAT,
      run: (site) => site.converse([{ after: "src/value.ts" }], "Go on.", "-c"),
    },
    ...start,
  ],
};

const [LOG, LINE_BYTES, BLOCK_BYTES] = ["app.log", 100, 1e6];
const [FIRST, LAST] = ["The service started", "The service stopped"];

function writeLog({ scratch, size }: Site, lineEnd: string): void {
  const line = (text: string): string => `2027-01-01T00:00:00Z INFO ${text} `.padEnd(LINE_BYTES - 1, ".") + lineEnd;
  const block = Buffer.alloc(BLOCK_BYTES, line("GET /orders 200"));
  scratch.write({ [LOG]: line(FIRST) });
  for (let bytes = 0; bytes < size; bytes += BLOCK_BYTES) appendFileSync(scratch.path(LOG), block);
  appendFileSync(scratch.path(LOG), line(LAST));
}

const fromTheStart: Job[] = [
  {
    what: "Read of its start",
    time: FLAT,
    memory: FLAT,
    run: (site) => calling(site, "Read", { file_path: LOG }, FIRST),
  },
  { what: "`@` mention", time: FLAT, memory: FLAT, run: (site) => site.converse([{ after: FIRST }], `See @${LOG}`) },
];

export const log: Subject = {
  title: "A 1 GB log",
  size: 1e9,
  fill: (site) => writeLog(site, "\n"),
  jobs: [
    ...fromTheStart,
    {
      what: "Read of its last line",
      time: LINEAR,
      memory: FLAT,
      run: (site) => calling(site, "Read", { file_path: LOG, offset: site.size / LINE_BYTES + 2 }, LAST),
    },
    {
      what: "Grep for its last line",
      time: LINEAR,
      memory: FLAT,
      run: (site) => calling(site, "Grep", { pattern: "stopped", path: LOG, output_mode: "content" }, LAST),
    },
    {
      what: "Grep for every line",
      time: FLAT,
      memory: FLAT,
      run: (site) => calling(site, "Grep", { pattern: "INFO", path: LOG, output_mode: "content" }, "More results"),
    },
  ],
};

function grepOfLine(site: Site, path: string): Promise<Cost> {
  const result = site.size < longLine.size ? `${LOG}:1` : "its limit of 512 MB of memory";
  return calling(site, "Grep", { pattern: "stopped", path, output_mode: "count" }, result);
}

export const longLine: Subject = {
  title: "A 1 GB line",
  size: 1e9,
  fill: (site) => writeLog(site, " "),
  jobs: [
    ...fromTheStart,
    { what: "Grep, which refuses", time: LINEAR, memory: LINEAR, run: (site) => grepOfLine(site, LOG) },
    { what: "Grep of its folder, which refuses", time: LINEAR, memory: LINEAR, run: (site) => grepOfLine(site, ".") },
  ],
};
