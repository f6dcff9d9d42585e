// The web build has the same API, reads no environment variable and loads none of Google Cloud's login code.
import { ApiError, type Content, type GenerateContentConfig, GoogleGenAI } from "@google/genai/web";
import { parseJson } from "../../model/json.ts";
import { failureFromBody } from "../failure.ts";
import { type Exchange, PLACEHOLDER_KEY } from "../protocol.ts";

export async function* send({ baseUrl, modelId, body, signal, fetch }: Exchange): AsyncGenerator<unknown> {
  const client = new GoogleGenAI({ apiKey: PLACEHOLDER_KEY, apiVersion: "v1beta", httpOptions: { baseUrl, fetch } });
  // The SDK takes the body's options as one flat object, and puts each back where it was.
  const { contents, generationConfig, ...options } = body;
  const config: GenerateContentConfig = {
    ...options,
    ...(generationConfig as GenerateContentConfig),
    abortSignal: signal,
    automaticContinuation: false,
    automaticFunctionCalling: { disable: true },
  };
  try {
    yield* await client.models.generateContentStream({ model: modelId, contents: contents as Content[], config });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    throw failureFromBody(parseJson(error.message.slice(error.message.indexOf("{"))) ?? error.message);
  }
}
