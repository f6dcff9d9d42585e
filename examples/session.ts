// A conversation in a temporary folder, with approvals, events and a fork.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describeTurnEnd, InteractiveSession, printable } from "@haru/agent-sdk";

const cwd = await mkdtemp(join(tmpdir(), "haru-example-"));
const session = await InteractiveSession.create({
  cwd,
  async approve({ call, isPlainEdit }) {
    console.log(`[${isPlainEdit ? "allowed" : "refused"} ${call.name}]`);
    return isPlainEdit ? { allow: true } : { allow: false, comment: "Only edits in this folder are allowed." };
  },
});

async function print(): Promise<void> {
  for await (const event of session.events()) {
    if (event.type === "text_delta") process.stdout.write(printable(event.text));
    if (event.type === "turn_end") console.log(describeTurnEnd(event.end) ?? "");
  }
}

const printed = print();
try {
  await session.send("Write a haiku about morning to haiku.txt.");
  const original = session.id;
  await session.fork();
  await session.send("From now on you are a pirate. Greet me.");
  await session.resume(original);
  await session.send("What have I asked of you so far?");
} finally {
  await session.close();
  await printed;
  await rm(cwd, { recursive: true });
}
