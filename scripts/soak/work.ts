// The project that a soak starts from, and what its model does to it.
import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { createScratch, type Dice, type Scratch, type ScriptedReply } from "../../packages/testkit/src/index.ts";

export type Call = NonNullable<ScriptedReply["calls"]>[number];

const FOLDERS = ["src", "src/deep", "문서", "empty", "build"];
const FILES = ["a.txt", "src/b.ts", "src/deep/c.ts", "문서/메모 1.md", ".env", "run.sh", "new.txt", "build/out"];
/** Relative and with no `..`, so that a link leads into the project wherever it is moved. */
const TARGETS = ["a.txt", "b.ts", "deep", "src", "nowhere"];

export function createProject(): Scratch {
  const scratch = createScratch({
    ...Object.fromEntries(FILES.slice(0, 6).map((name) => [name, `anchor\n${name}\n`])),
    "crlf.txt": "\ufeffanchor\r\nno last line end",
    "data.bin": Uint8Array.from({ length: 512 }, (_, index) => index),
    ".gitignore": ".env\nbuild/\n",
    "~/.haru/settings.json": JSON.stringify({ retryDelayMs: 1 }),
  });
  mkdirSync(scratch.path("empty"));
  chmodSync(scratch.path("run.sh"), 0o755);
  symlinkSync("a.txt", scratch.path("link"));
  return scratch;
}

/** Names are drawn blindly, so a share of the commands fail, as a real model's do. */
export function change(dice: Dice): string {
  const file = (): string => `'${dice.pick([...FILES, "crlf.txt", "data.bin", "link"])}'`;
  const folder = (): string => `'${dice.pick(FOLDERS)}'`;
  const either = (): string => (dice.oneIn(3) ? folder() : file());
  return dice.pick([
    () => `echo ${dice.below(1000)} >> ${file()}`,
    () => `printf 'anchor\\n${dice.below(1000)}\\n' > ${file()}`,
    () => `printf 'anchor\\n' | tee ${file()} ${file()}`,
    () => `cp -p ${file()} ${file()}`,
    () => `mkdir -p ${folder()} ${either()}`,
    () => `rm -f ${file()}`,
    () => `rm -rf ${either()}`,
    () => `mv ${either()} ${either()}`,
    () =>
      `chmod ${dice.pick(["600", "644", "755", "444"])} "$(find . -type f | sort | head -${1 + dice.below(6)} | tail -1)"`,
    () => `chmod ${dice.pick(["700", "755"])} ${folder()}`,
    () => `ln -sfn ${dice.pick(TARGETS)} ${either()}`,
  ])();
}

export function bash(command: string): Call {
  return { name: "Bash", input: { command } };
}

/** The calls of one reply. Background jobs write nothing, since undo does not cover what they do between calls. */
export function callsOf(dice: Dice, mark: string): Call[] {
  const file_path = dice.pick([...FILES, "crlf.txt", "link"]);
  const read = { name: "Read", input: { file_path } };
  const changes = (): Call[] => [bash(dice.times(1, 4, () => change(dice)).join("; "))];
  return dice.pick<() => Call[]>([
    changes,
    changes,
    () => [...changes(), ...changes()],
    () => [read, { name: "Edit", input: { file_path, old_string: "anchor", new_string: `anchor ${mark}` } }],
    () => [read, { name: "Write", input: { file_path, content: `anchor\n${mark} 하루\n` } }],
    () => [read, { name: "Grep", input: { pattern: "anchor" } }, { name: "Glob", input: { pattern: "**/*" } }],
    () => [bash(`seq ${dice.below(9000)}`)],
    () => [
      dice.pick<Call>([
        { name: "Bash", input: { command: "sleep 600", run_in_background: true } },
        bash("sleep 600 & echo started"),
        bash("setsid sleep 600 > /dev/null 2>&1 &"),
      ]),
    ],
    () => [
      dice.pick<Call>([
        { name: "Missing", input: {} },
        { name: "Edit", input: { file_path } },
      ]),
    ],
  ])();
}
