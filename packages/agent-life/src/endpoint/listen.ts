import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { messageOf, printable } from "@haru/agent-sdk";
import { localeAt, sayIn } from "../locale.ts";
import type { Converse, Serving } from "../serve/types.ts";
import { type Address, readEndpoint, urlOf } from "./config.ts";
import { plainOf } from "./plain.ts";
import { MODEL, sendCompletion, sendError, sendJson, streamCompletion } from "./replies.ts";
import { admit, Refusal, readChatRequest } from "./requests.ts";
import { Turns } from "./turns.ts";

const STYLE =
  "The reply is read aloud or shown on a tiny screen. Answer in one to three short sentences of plain text: no Markdown, lists, code or links.";
const ARRIVAL_MS = 30_000;

export async function listen(address: Address, serving: Serving, converse: Converse): Promise<void> {
  const { haruHome, signal, log } = serving;
  const say = sayIn(await localeAt(serving));
  const turns = await Turns.open(haruHome, say);

  async function complete(
    request: IncomingMessage,
    response: ServerResponse,
    token: string,
    hungUp: AbortSignal,
  ): Promise<void> {
    const chat = await readChatRequest(request);
    const reply = turns.answer(chat, token, hungUp, async (stop) => {
      const turn = { channel: "endpoint", chat: "owner", text: chat.text, style: STYLE };
      // A failure is a reply too: a voice client says nothing of an error, and others would send the request again.
      const parts = await converse({ ...turn, signal: AbortSignal.any([stop, signal]) });
      const texts = parts.map(({ text, format }) => (format === "markdown" ? plainOf(text) : text));
      return printable(texts.join("\n")).trim() || say("There is no reply.", "답변이 없습니다.");
    });
    await (chat.isStreamed ? streamCompletion : sendCompletion)(response, reply);
  }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const hangUp = new AbortController();
    response.on("close", () => hangUp.abort());
    try {
      // Read each time, so that a token that was replaced or removed stops working at once.
      const token = (await readEndpoint(haruHome))?.secrets.token ?? "";
      admit(request, token);
      const route = `${request.method} ${request.url?.replace(/\/*(?:\?.*)?$/s, "")}`;
      if (route === "POST /v1/chat/completions") await complete(request, response, token, hangUp.signal);
      else if (route === "GET /v1/models") sendJson(response, 200, { object: "list", data: [MODEL] });
      else if (route === `GET /v1/models/${MODEL.id}`) sendJson(response, 200, MODEL);
      else throw new Refusal(404, "unknown_url", "haru has POST /v1/chat/completions and GET /v1/models.");
    } catch (error) {
      if (hangUp.signal.aborted) return;
      if (error instanceof Refusal) return sendError(response, error);
      log(`endpoint: ${messageOf(error)}`);
      sendError(response, new Refusal(500, "internal_error", "haru could not answer. Its log has the cause."));
    }
  }

  const server = createServer({ requestTimeout: ARRIVAL_MS, headersTimeout: ARRIVAL_MS }, handle);
  await once(server.listen(address.port, address.host), "listening").catch((error: unknown) => {
    throw new Error(`Cannot listen on ${urlOf(address)}: ${messageOf(error)}. Run haru connect endpoint to change it.`);
  });
  server.on("error", (error) => log(`endpoint: ${messageOf(error)}`));
  log(`endpoint: listening on ${urlOf(address)}`);
  if (!signal.aborted) await once(signal, "abort");
  server.closeAllConnections();
  server.close();
  await turns.ended();
}
