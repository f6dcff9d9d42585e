import { Conversation, endpointAt, SAMPLE_MODELS, startModelServer } from "@haru/testkit";
import { expect, test } from "vitest";
import { PROTOCOLS } from "../model/model.ts";
import { connectModel } from "./connect.ts";
import { imagesOf } from "./history.ts";
import { MAX_IMAGE_BYTES, withinImageBudget } from "./image-budget.ts";

function png(size) {
  const bytes = Buffer.alloc(size);
  bytes.write("89504e470d0a1a0a0000000d494844520000000200000002", "hex");
  return { type: "image", mediaType: "image/png", data: bytes.toString("base64") };
}
const reading = () => ({ reasoning: "Next.", calls: [{ name: "Read", input: { path: "a.png" } }] });
const connect = (server, protocol) =>
  connectModel(SAMPLE_MODELS[protocol], endpointAt(server.url, protocol), { backend: "http" });
const imagesIn = ({ text }) => text.split("iVBORw0KGgo").length - 1;

test.each(PROTOCOLS)("over 40 MB of screenshots in turn fit over %s", { timeout: 120_000 }, async (protocol) => {
  await using server = await startModelServer(reading);
  const conversation = new Conversation("Go");
  const screenshot = png(2_400_000);
  const counts = [];
  for (let turn = 0; turn <= 14; turn++) {
    // Each turn has a new connection, as after a resume.
    const { error } = await conversation.ask(connect(server, protocol));
    expect([error, server.violations]).toEqual([undefined, []]);
    const request = server.requests.pop();
    expect(request.text.length).toBeLessThan(15_000_000);
    counts.push(imagesIn(request));
    conversation.answer([screenshot]);
  }
  expect(counts).toEqual([0, 1, 2, 3, 4, 2, 3, 4, 2, 3, 4, 2, 3, 4, 2]);
});

test("40 screenshots of 1 MB are cut only four times, each time by half", () => {
  const round = [
    { role: "assistant", content: [] },
    { role: "tool", content: [png(750_000)] },
  ];
  const counts = Array.from({ length: 41 }, (_, turns) => {
    const messages = Array(turns).fill(round).flat();
    return withinImageBudget(messages, MAX_IMAGE_BYTES).flatMap(imagesOf).length;
  });
  expect(counts.slice(13, 17)).toEqual([13, 14, 7, 8]);
  expect(counts.filter((count, turn) => count < counts[turn - 1])).toHaveLength(4);
});

test("small images are limited by number, and reasoning written after a cut is sent back", async () => {
  await using server = await startModelServer(reading);
  const [model, conversation] = [connect(server, "anthropic"), new Conversation("Go")];
  for (let turn = 0; turn < 9; turn++) {
    await conversation.ask(model);
    conversation.answer(Array(20).fill(png(24)));
  }
  expect(server.violations).toEqual([]);
  expect(server.requests.map(imagesIn)).toEqual([0, 20, 40, 60, 80, 100, 50, 70, 90]);
  expect(server.requests.at(-1).text.match(/"signature"/g)).toHaveLength(3);
});

test("images that the model has yet to see stay as far as they fit", () => {
  const { messages } = new Conversation(...Array(4).fill(png(3_000_000)));
  expect(withinImageBudget(messages, MAX_IMAGE_BYTES).flatMap(imagesOf)).toHaveLength(3);
});

test("a server with a smaller limit gets fewer images from then on", async () => {
  const tooLarge = { raw: { status: 413, chunks: ["Request Entity Too Large"] } };
  await using server = await startModelServer(({ text }) => (text.length > 1_500_000 ? tooLarge : reading()));
  const [model, conversation] = [connect(server, "anthropic"), new Conversation("Go")];
  for (let turn = 0; turn < 12; turn++) {
    expect((await conversation.ask(model)).error).toBeUndefined();
    conversation.answer([png(200_000)]);
  }
  expect(server.violations).toEqual([]);
  expect(server.requests).toHaveLength(13);
  expect(imagesIn(server.requests.at(-1))).toBeGreaterThan(0);
});
