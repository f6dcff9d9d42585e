import { createScratch, type Files, HARU, type Scratch, startModelServer } from "../packages/testkit/src/index.ts";
import { type Comparison, ensure, inTurns, run, timed } from "./measure.ts";

const ASK = [HARU, "--model", "anthropic/claude-sonnet-5-6", "-p", "Go."];
const BODY = "Read the ledger, compare each entry with its receipt, and note what differs.\n".repeat(80);

/** Skills of 6 KB. Three in ten have a block of text, a list or a map among their fields. */
function installed(count: number): Files {
  const file = (n: number): [string, string] => {
    const text = `Checks ledger ${n} against its receipts. ${"Use it when the accounts do not add up. ".repeat(5)}`;
    const fields = [
      `description: >-\n  ${text}`,
      `description: ${text}\nallowed-tools:\n  - Read\n  - Bash(ledger-${n} *)`,
      `description: ${text}\nmetadata:\n  version: 1.${n}`,
    ];
    const chosen = fields[n % 10] ?? `description: ${text}\nallowed-tools: Read, Grep`;
    return [`~/.claude/skills/ledger-${n}/SKILL.md`, `---\nname: ledger-${n}\n${chosen}\n---\n${BODY}`];
  };
  return Object.fromEntries(Array.from({ length: count }, (_, n) => file(n)));
}

export async function skills(): Promise<Comparison[]> {
  using none = createScratch();
  using some = createScratch(installed(500));
  using many = createScratch(installed(2000));
  await using server = await startModelServer(() => ({ text: "Hello." }), { strict: false });
  const reply = (scratch: Scratch, count: number) => async (): Promise<number> => {
    const ms = await timed(() => run(ASK, { ...scratch, env: { ...scratch.env, ...server.env } }));
    const request = server.requests.at(-1)?.text ?? "";
    const listed = (request.match(/ledger-\d+/g)?.length ?? 0) + Number(/and (\d+) more/.exec(request)?.[1] ?? 0);
    ensure(listed === count, `${count} skills to be found, not ${listed}`);
    return ms;
  };
  const ms = await inTurns(15, { none: reply(none, 0), some: reply(some, 500), many: reply(many, 2000) });
  return [
    {
      what: "One headless reply with 500 skills",
      measured: ms.some,
      against: "with none",
      baseline: ms.none,
      unit: "ms",
    },
    {
      what: "What 2,000 skills add",
      measured: ms.many - ms.none,
      against: "what 500 add",
      baseline: ms.some - ms.none,
      unit: "ms",
    },
  ];
}
