import {
  ConfigError,
  Halt,
  isJsonObject,
  type Json,
  type JsonObject,
  messageOf,
  setbacksOf,
  type Tool,
  textBlock,
} from "@haru/agent-core";
import { type ContextSource, entriesOf } from "@haru/agent-sessions";
import * as z from "zod";
import type { Agent } from "./agent.ts";
import type { Extension } from "./extension.ts";
import type { TurnResult } from "./session-types.ts";

export interface StructuredResult extends TurnResult {
  /** The answer, which fits the schema. `text` is then its JSON. */
  structured?: Json;
  /** The model used up its tries. */
  isOutOfTries?: boolean;
}

export interface StructuredOutput {
  /** For `SessionOptions.extensions`, in one session. */
  extension(): Extension;
  /** Takes what `send` gave, and adds the turn's answer. A turn that ended without one has failed. */
  settle(result: TurnResult): StructuredResult;
}

/** Gives what is wrong with a value, if anything. */
type Check = (value: Json) => string | undefined;

const NAME = "StructuredOutput";
const MAX_TRIES = 5;
const MAX_FAULTS = 10;
const OUT_OF_TRIES = `The model gave no answer that fits the schema in ${MAX_TRIES} tries.`;
const REMINDER = `You have not given your answer yet. Call the ${NAME} tool with it now.`;

/** Makes the model answer each prompt with a value that fits a JSON Schema. Throws a `ConfigError` for a bad schema. */
export async function structuredOutput(schema: JsonObject): Promise<StructuredOutput> {
  const check = await compile(schema);
  // A tool's arguments are always an object.
  const isWrapped = schema.type !== "object";
  let answer: Json | undefined;
  let reminders = 0;

  const tool: Tool<JsonObject> = {
    name: NAME,
    ...(await presentation(isWrapped ? wrapped(schema) : schema)),
    input: z.custom<JsonObject>(isJsonObject),
    tier: "read",
    subject: () => "",
    async run(input) {
      const value = isWrapped ? input.value : input;
      const faults = value === undefined ? "value is required" : check(value);
      if (faults) throw new Error(`That does not fit the schema: ${faults}. Correct it, and call ${NAME} again.`);
      answer = value;
      return { content: [textBlock("Accepted. End your turn now.")] };
    },
  };

  function watch({ hooks, timeline }: Agent): ContextSource {
    // Counted from the records, since a call with broken arguments never reaches `run`.
    const triesLeft = (): number => {
      const turn = timeline.entries.slice(timeline.entries.findLastIndex(({ type }) => type === "prompt"));
      const failed = entriesOf(turn, "result").filter(({ message }) => message.name === NAME && message.isError);
      return MAX_TRIES - reminders - failed.length;
    };
    const callback = async (): Promise<JsonObject> => {
      if (answer !== undefined) return {};
      reminders++;
      return triesLeft() > 0 ? { decision: "block", reason: REMINDER } : {};
    };
    hooks.add([{ event: "Stop", handler: { type: "callback" }, source: NAME, callback }]);
    return {
      topic: "structured output",
      poll(_, isNewTurn) {
        if (isNewTurn) [answer, reminders] = [undefined, 0];
        else if (answer === undefined && triesLeft() <= 0) throw new Halt(OUT_OF_TRIES);
        return undefined;
      },
    };
  }

  return {
    extension: () => ({
      tools: (agent) => (agent.identity ? [] : [tool]),
      sources: (agent) => (agent.identity ? [] : [watch(agent)]),
      outdates: (shown) =>
        shown.some(
          ({ name, description, inputSchema }) =>
            name === NAME &&
            JSON.stringify([description, inputSchema]) !== JSON.stringify([tool.description, tool.schema]),
        ),
    }),
    settle(result) {
      const { end, command, rounds } = result;
      if (command || rounds === 0) return result;
      // After an action that did not succeed, an answer is withheld as prose is: it may claim the opposite.
      if (setbacksOf(result.receipts).some(({ isLate }) => !isLate)) return result;
      // The round after an accepted answer adds nothing, so a limit that stopped it has cost nothing.
      if (answer !== undefined && ["completed", "max_rounds", "max_budget"].includes(end.reason)) {
        return { ...result, end: { reason: "completed" }, text: JSON.stringify(answer), structured: answer };
      }
      const isOutOfTries = end.reason === "completed" || (end.reason === "stopped" && end.message === OUT_OF_TRIES);
      return isOutOfTries ? { ...result, end: { reason: "stopped", message: OUT_OF_TRIES }, isOutOfTries } : result;
    },
  };
}

async function compile({ $schema, $async: _, ...schema }: JsonObject): Promise<Check> {
  // The drafts before 2020 write a tuple in another way.
  const isOlder = /draft-0\d|2019/.test(String($schema));
  const Ajv = isOlder ? (await import("ajv/dist/2019.js")).Ajv2019 : (await import("ajv/dist/2020.js")).Ajv2020;
  const ajv = new Ajv({ strict: false, allErrors: true, validateFormats: false, ownProperties: true, logger: false });
  try {
    const validate = ajv.compile(schema);
    return (value) => {
      if (validate(value)) return undefined;
      const faults = (validate.errors ?? []).slice(0, MAX_FAULTS).map(({ instancePath, message, params }) => {
        const detail = params.additionalProperty ?? params.allowedValues ?? params.allowedValue;
        return `${instancePath || "the answer"} ${message}${detail === undefined ? "" : `: ${JSON.stringify(detail)}`}`;
      });
      return faults.join("; ");
    };
  } catch (error) {
    throw new ConfigError(`The JSON Schema is not valid: ${messageOf(error)}`);
  }
}

function wrapped(schema: JsonObject): JsonObject {
  const value = JSON.parse(JSON.stringify(schema), (key, item) =>
    key === "$ref" && typeof item === "string" ? item.replace(/^#(?=\/|$)/, "#/properties/value") : item,
  );
  return { type: "object", properties: { value }, required: ["value"] };
}

async function presentation(schema: JsonObject): Promise<Pick<Tool, "description" | "schema">> {
  const { usableSchema } = await import("./mcp/schema.ts");
  const description = "Give your final answer. You must call this once, when the work is done.";
  try {
    return { description, schema: usableSchema(schema) };
  } catch {
    // No provider takes such a schema for a tool, but a model can still read it.
    return { description: `${description} Its arguments: ${JSON.stringify(schema)}`, schema: { type: "object" } };
  }
}
