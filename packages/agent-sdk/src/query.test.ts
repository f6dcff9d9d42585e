import { existsSync } from "node:fs";
import { createScratch, scriptedModel } from "@haru/testkit";
import { expect, test, vi } from "vitest";
import { ConfigError, QueryError, query } from "./index.ts";

const bash = (command) => ({ calls: [{ name: "Bash", input: { command } }] });

/** Its extension notes when the session closes. */
function optionsFor(scratch, steps) {
  const close = vi.fn(async () => {});
  const model = scriptedModel(steps);
  const options = { cwd: scratch.project, env: scratch.env, model, extensions: [() => ({ close })], prompt: "go" };
  return { options, model, close };
}

async function* stall(signal) {
  yield { type: "text_delta", text: "So" };
  if (!signal.aborted) await new Promise((resolve) => signal.addEventListener("abort", resolve));
}

async function typesOf(events) {
  return (await Array.fromAsync(events)).map(({ type }) => type).filter((type) => type !== "state");
}

test("a query gives its events and its result, and its session can be resumed", async () => {
  using scratch = createScratch();
  const { options, model, close } = optionsFor(scratch, [bash("echo hi"), { text: "Done." }, { text: "Again." }]);
  const running = query(options);
  expect((await typesOf(running)).join(" ")).toMatch(/reply tool_start .*tool_end text_delta reply turn_end$/);
  expect(close).toHaveBeenCalledOnce();
  const { text, sessionId } = await running;
  expect(text).toBe("Done.");
  await expect(typesOf(running)).rejects.toThrow("only once");

  expect(await query({ ...options, resume: sessionId })).toMatchObject({ text: "Again.", sessionId });
  expect(JSON.stringify(model.requests[2].messages)).toContain("Done.");
});

test("events wait for a loop that comes late", async () => {
  using scratch = createScratch();
  const running = query(optionsFor(scratch, [{ text: "Done." }]).options);
  await running;
  expect(await typesOf(running)).toEqual(["text_delta", "reply", "turn_end"]);
});

test("what needs approval is denied, since nobody is asked", async () => {
  using scratch = createScratch();
  const { denials } = await query(optionsFor(scratch, [bash("touch made"), { text: "I may not." }]).options);
  expect(denials).toHaveLength(1);
  expect(existsSync(scratch.path("made"))).toBe(false);
});

test.each([
  ["awaited", (running) => running],
  ["looped over", typesOf],
])("a query that fails throws when it is %s", async (_, use) => {
  using scratch = createScratch();
  const { options, close } = optionsFor(scratch, []);
  const error = await use(query(options)).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(QueryError);
  expect(error).toMatchObject({ message: "The script has no step 1.", result: { end: { reason: "model_error" } } });
  await expect(use(query({ ...options, prompt: " " }))).rejects.toThrow("The prompt is empty.");
  expect(close).toHaveBeenCalledTimes(2);
  await expect(use(query({ ...options, model: undefined }))).rejects.toThrow(ConfigError);
});

test("leaving the loop stops the turn and closes the session", async () => {
  using scratch = createScratch();
  const { options, close } = optionsFor(scratch, [stall]);
  const running = query(options);
  for await (const event of running) if (event.type === "text_delta") break;
  expect(close).toHaveBeenCalledOnce();
  await expect(running).rejects.toMatchObject({ result: { end: { reason: "interrupted" }, text: "So" } });
});

test("a signal stops a query, and one that is already aborted sends nothing", async () => {
  using scratch = createScratch();
  const { options, model, close } = optionsFor(scratch, [stall]);
  const controller = new AbortController();
  const running = query({ ...options, signal: controller.signal });
  await vi.waitUntil(() => model.requests.length > 0, 10_000);
  controller.abort();
  await expect(running).rejects.toThrow("Interrupted.");
  await expect(query({ ...options, signal: controller.signal })).rejects.toThrow("Interrupted.");
  expect(model.requests).toHaveLength(1);
  expect(close).toHaveBeenCalledTimes(2);
});

test("an approver that gives no answer has refused", async () => {
  using scratch = createScratch();
  const { options } = optionsFor(scratch, [bash("touch b")]);
  const approve = vi.fn().mockResolvedValueOnce(undefined).mockResolvedValue({ allow: true });
  await expect(query({ ...options, approve })).rejects.toMatchObject({ result: { end: { reason: "declined" } } });
  expect(existsSync(scratch.path("b"))).toBe(false);
});

test("a folder that does not exist is refused", async () => {
  using scratch = createScratch();
  await expect(query({ ...optionsFor(scratch, []).options, cwd: scratch.path("none") })).rejects.toThrow(
    "not a folder",
  );
});
