import { streamWithOpenAi } from "../openai-sdk.ts";
import type { Exchange } from "../protocol.ts";

export function send(exchange: Exchange): AsyncIterable<unknown> {
  const { body, signal } = exchange;
  return streamWithOpenAi(exchange, (client) => client.responses.create({ ...body, stream: true }, { signal }));
}
