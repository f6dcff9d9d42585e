import type { ChatCompletionCreateParamsStreaming } from "openai/resources/chat/completions";
import { streamWithOpenAi } from "../openai-sdk.ts";
import type { Exchange } from "../protocol.ts";

export function send(exchange: Exchange): AsyncIterable<unknown> {
  const body = exchange.body as unknown as ChatCompletionCreateParamsStreaming;
  return streamWithOpenAi(exchange, (client) => client.chat.completions.create(body, { signal: exchange.signal }));
}
