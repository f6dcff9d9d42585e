import { createParser } from "eventsource-parser";
import { isJsonObject, parseJson } from "../model/json.ts";
import { Failure, failureFromBody } from "./failure.ts";
import type { Exchange } from "./protocol.ts";

/** The transport for every protocol when no SDK is wanted. */
export async function* send({ baseUrl, path, body, fetch }: Exchange): AsyncGenerator<unknown> {
  const response = await fetch(baseUrl + path, { body: JSON.stringify(body) });
  const payloads: string[] = [];
  let outsideEvents = "";
  const parser = createParser({
    onEvent: ({ data }) => payloads.push(data),
    onError: ({ line }) => {
      outsideEvents += line ?? "";
    },
  });

  for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    parser.feed(text);
    yield* parsed(payloads.splice(0));
  }
  parser.feed("\n\n");
  yield* parsed(payloads);

  // Gemini reports a failure by writing bare JSON after its events.
  if (outsideEvents.trimStart().startsWith("{")) {
    const trailer = parseJson(outsideEvents);
    if (isJsonObject(trailer) && trailer.error) throw failureFromBody(trailer);
    throw new Failure("network", "the server sent JSON in place of an event stream");
  }
}

function* parsed(payloads: string[]): Generator<unknown> {
  for (const payload of payloads) {
    if (payload === "" || payload === "[DONE]") continue;
    const event = parseJson(payload);
    if (event === undefined) throw new Failure("network", "an event was not valid JSON");
    if (isJsonObject(event) && event.error) throw failureFromBody(event);
    yield event;
  }
}
