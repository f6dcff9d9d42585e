import { isJsonObject, type JsonObject } from "@haru/agent-core";
import { object, objects, present, string } from "../json.ts";
import { firstViolation, isOneOf, type Reasons, type Rules } from "../rules.ts";
import { schemasIn } from "../schema.ts";
import type { RecordedRequest } from "../types.ts";
import { CALL_ID_PREFIX, modelOf, signPart, versionOf } from "./signature.ts";

interface Turn {
  role: string;
  parts: JsonObject[];
}

interface GeminiRequest extends RecordedRequest {
  model: string;
  version: number;
  turns: Turn[];
  declarations: JsonObject[];
}

const PLACEHOLDER = "skip_thought_signature_validator";
const NO_TURN: Turn = { role: "user", parts: [] };

function valuesOf(turn: Turn | undefined, field: "functionCall" | "functionResponse"): JsonObject[] {
  return (turn?.parts ?? []).filter((part) => part[field]).map((part) => object(part[field]));
}

/** The first call of each step since the user last spoke, where it has no signature. */
function unsignedCalls({ turns, version }: GeminiRequest): JsonObject[] {
  if (version < 3) return [];
  const spoke = turns.findLastIndex((turn) => turn.role === "user" && valuesOf(turn, "functionResponse").length === 0);
  return turns
    .slice(spoke + 1)
    .flatMap((turn) => turn.parts.filter((part) => part.functionCall).slice(0, 1))
    .filter((part) => !part.thoughtSignature)
    .map((part) => object(part.functionCall));
}

const RULES: Rules<GeminiRequest> = {
  *G1({ body, turns }): Reasons {
    if (turns.length === 0) yield "contents is empty";
    if (body.systemInstruction && objects(object(body.systemInstruction).parts).length === 0) {
      yield "systemInstruction has no parts";
    }
    for (const { role, parts } of turns) {
      if (!isOneOf(role, ["user", "model"])) yield `the role ${role} is unknown`;
      if (parts.length === 0) yield "a content has no parts";
    }
  },
  *G2({ turns }): Reasons {
    for (const [index, { role }] of turns.entries()) {
      if (role === "model" && turns[index - 1]?.role !== "user") yield "a model turn must directly follow a user turn";
    }
  },
  *G3({ turns }): Reasons {
    for (const [index, turn] of [...turns, NO_TURN].entries()) {
      const calls = valuesOf(turns[index - 1], "functionCall");
      const responses = valuesOf(turn, "functionResponse");
      if (calls.length !== responses.length)
        yield `${calls.length} calls are followed by ${responses.length} responses`;
      if (responses.length > 0 && turn.parts.length > responses.length) yield "responses are mixed with other parts";
      for (const [n, { id, name }] of calls.entries()) {
        if (responses[n]?.name !== name || responses[n]?.id !== id)
          yield `response ${n} must echo the name and id of ${name}`;
      }
    }
  },
  *G4({ turns, version }): Reasons {
    for (const { name, response, parts } of turns.flatMap((turn) => valuesOf(turn, "functionResponse"))) {
      if (present(response, ["output", "error"]).length !== 1)
        yield `the response of ${name} must be {output} or {error}`;
      if (/[{,]"\$ref":/.test(JSON.stringify(response))) yield `the response of ${name} has the reserved key $ref`;
      if (parts && version < 3) yield "this model takes no parts in a function response";
    }
  },
  *G5(request): Reasons {
    for (const part of request.turns.flatMap((turn) => turn.parts)) {
      if (!part.thoughtSignature || (part.functionCall && part.thoughtSignature === PLACEHOLDER)) continue;
      if (part.thoughtSignature !== signPart(request.model, part)) {
        yield "a thought signature was changed or moved, or is another model's";
      }
    }
    for (const { id, name } of unsignedCalls(request)) {
      if (string(id).startsWith(CALL_ID_PREFIX)) yield `the call to ${name} is missing its thought_signature`;
    }
  },
  *G6(request): Reasons {
    for (const { name } of unsignedCalls(request)) yield `a call to ${name} made elsewhere needs ${PLACEHOLDER}`;
  },
  *G7({ turns, model, version }): Reasons {
    const refuses = version >= 3.6 || model.startsWith("gemini-3.5-flash-lite");
    if (refuses && turns.at(-1)?.role === "model") yield "the last turn must not be the model's";
  },
  *G8({ body, model, version }): Reasons {
    const config = object(body.generationConfig);
    const thinking = object(config.thinkingConfig);
    const level = string(thinking.thinkingLevel).toUpperCase();
    const levels = version < 3 ? [] : ["LOW", "MEDIUM", "HIGH", ...(version < 4 ? ["MINIMAL"] : [])];
    const maxOutput = /-(carbon|argon)/.test(model) ? 32_768 : 65_536;
    if (level && !levels.includes(level)) yield `${model} does not support thinkingLevel ${level}`;
    if (Number(config.maxOutputTokens) > maxOutput) yield `maxOutputTokens is over ${maxOutput}`;
    if (version < 4) return;
    for (const name of present({ ...config, ...thinking }, ["thinkingBudget", "presencePenalty", "frequencyPenalty"])) {
      yield `${model} does not support ${name}`;
    }
    if (Number(config.candidateCount) > 1) yield "candidateCount must be 1";
  },
  *G9({ declarations }): Reasons {
    for (const { name, parameters, parametersJsonSchema: schema } of declarations) {
      if (parameters && schema) yield `${name} has both parameters and parametersJsonSchema`;
      if (isJsonObject(schema) && schema.type !== "object") yield `the schema of ${name} must have type object`;
      const refused = ["$schema", "const", ...(parameters ? ["$ref", "additionalProperties"] : [])];
      for (const keyword of schemasIn(schema ?? parameters).flatMap((inner) => present(inner, refused))) {
        yield `${name} uses ${keyword}`;
      }
    }
  },
  *G10({ text, turns, declarations }): Reasons {
    for (const { name } of declarations) {
      if (!/^[A-Za-z_][\w.:-]{0,127}$/.test(string(name))) yield `the function name ${name} is invalid`;
    }
    if (Buffer.byteLength(text) > 20 * 1024 * 1024) yield "the request is over 20 MB";
    if (declarations.length === 0 && turns.some((turn) => valuesOf(turn, "functionCall").length > 0)) {
      yield "the declarations must stay while the history holds calls";
    }
  },
};

export function checkGemini(request: RecordedRequest): string | undefined {
  const model = modelOf(request);
  return firstViolation(RULES, {
    ...request,
    model,
    version: versionOf(model),
    turns: objects(request.body.contents).map(({ role, parts }) => ({ role: string(role), parts: objects(parts) })),
    declarations: objects(request.body.tools).flatMap((tool) => objects(tool.functionDeclarations)),
  });
}
