import { expect, test } from "vitest";
import { play, verdict } from "../test-client.ts";

const OLD = "gemini-2.5-flash";
const user = (...parts) => ({ role: "user", parts });
const model = (...parts) => ({ role: "model", parts });
const hi = user({ text: "hi" });
const hello = model({ text: "hello" });
const declare = (extra) => ({ tools: [{ functionDeclarations: [{ name: "Read", ...extra }] }] });
const schema = (extra, field = "parametersJsonSchema") => declare({ [field]: { type: "object", ...extra } });
const base = { model: "gemini-4-hydrogen", contents: [hi], ...declare() };
const history = (...turns) => ({ contents: [hi, ...turns] });
const config = (generationConfig) => ({ generationConfig });
const thinking = (thinkingConfig, id = base.model) => ({ model: id, ...config({ thinkingConfig }) });
const answer = ({ functionCall: { id, name } }, extra) => ({
  functionResponse: { id, name, response: { output: "done" }, ...extra },
});
const round = (...calls) => history(model(...calls), user(...calls.map((call) => answer(call))));
const partsOf = async (reply) => (await play("gemini", base, reply)).flatMap((e) => e.candidates[0].content.parts);

const [first, second] = await partsOf({ calls: [{ name: "Read" }, { name: "Grep" }] });
const signedEnd = (await partsOf({ reasoning: "Hmm.", text: "ok" })).at(-1);
const unsigned = { functionCall: first.functionCall };
const foreign = { functionCall: { name: "Read", args: {} } };
const excused = { ...foreign, thoughtSignature: "skip_thought_signature_validator" };
const answered = (extra) => history(model(excused), user(answer(excused, extra)));
const both = (...parts) => history(model(first, second), user(...parts));
const image = { parts: [{ inlineData: { mimeType: "image/png", data: "" } }] };

test.each([
  ["G1", "a system role", history({ ...hi, role: "system" }), { systemInstruction: { parts: hi.parts } }],
  ["G1", "empty parts", history(user()), history(hi)],
  ["G2", "neighbouring model turns", history(hello, hello, hi), history(hello, hi)],
  ["G2", "a model turn first", { contents: [hello, hi] }, {}],
  ["G3", "a missing response", both(answer(first)), round(first, second)],
  ["G3", "responses out of order", both(answer(second), answer(first)), round(first, second)],
  ["G3", "a lost id", both(answer(first), answer(second, { id: undefined })), answered()],
  [
    "G3",
    "text among responses",
    both(answer(first), answer(second), { text: "x" }),
    { contents: [...round(first).contents, hi] },
  ],
  ["G4", "a bare string", answered({ response: "done" }), answered({ response: { error: "failed" } })],
  [
    "G4",
    "a $ref key",
    answered({ response: { output: { $ref: "a" } } }),
    answered({ response: { output: '{"$ref":"a"}' } }),
  ],
  ["G4", "an image for an old model", { ...answered(image), model: OLD }, answered(image)],
  ["G5", "a dropped signature", round(unsigned), { contents: [...round(unsigned).contents, hi] }],
  [
    "G5",
    "a moved signature",
    round(first, { ...second, thoughtSignature: first.thoughtSignature }),
    round(first, second),
  ],
  [
    "G5",
    "a merged part",
    history(model({ ...signedEnd, text: "ok" }), hi),
    history(model({ text: "ok" }, signedEnd), hi),
  ],
  [
    "G5",
    "another model's signature",
    { ...round(first), model: "gemini-4-neon" },
    { ...round(excused), model: "gemini-4-neon" },
  ],
  ["G6", "a foreign call without the placeholder", round(foreign), round(excused, foreign)],
  ["G7", "a model turn last", history(hello), { ...history(hello), model: OLD }],
  ["G8", "a budget", thinking({ thinkingBudget: 99 }), thinking({ thinkingBudget: 99 }, OLD)],
  [
    "G8",
    "the minimal level",
    thinking({ thinkingLevel: "MINIMAL" }),
    thinking({ thinkingLevel: "MINIMAL" }, "gemini-3.8-flash"),
  ],
  ["G8", "a level for an old model", thinking({ thinkingLevel: "LOW" }, OLD), thinking({ thinkingLevel: "LOW" })],
  ["G8", "a penalty", config({ presencePenalty: 0 }), config({ temperature: 1 })],
  ["G8", "two candidates", config({ candidateCount: 2 }), config({ candidateCount: 1 })],
  ["G8", "too much output", config({ maxOutputTokens: 65_537 }), config({ maxOutputTokens: 65_536 })],
  ["G9", "both kinds of schema", declare({ parameters: {}, parametersJsonSchema: { type: "object" } }), schema()],
  ["G9", "a root that is no object", schema({ type: "string" }), schema()],
  ["G9", "$schema", schema({ $schema: "x" }), schema()],
  ["G9", "const", schema({ properties: { a: { const: 1 } } }), schema({ properties: { const: { enum: [1] } } })],
  [
    "G9",
    "JSON Schema in parameters",
    schema({ additionalProperties: false }, "parameters"),
    schema({ additionalProperties: false }),
  ],
  ["G10", "a request over 20 MB", history(user({ text: "x".repeat(20 * 2 ** 20) })), {}],
  ["G10", "a name that starts with a digit", declare({ name: "1a" }), declare({ name: "_a.b:c" })],
  [
    "G10",
    "removing the declarations",
    { ...round(first), tools: [] },
    { ...round(first), toolConfig: { functionCallingConfig: { mode: "NONE" } } },
  ],
])("%s refuses %s", async (rule, _, broken, valid) => {
  expect(await verdict("gemini", { ...base, ...broken })).toMatch(`400 ${rule}: `);
  expect(await verdict("gemini", { ...base, ...valid })).toBe("200");
});
