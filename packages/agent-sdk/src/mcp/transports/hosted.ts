import { type JsonObject, messageOf } from "@haru/agent-core";
import { INTERNAL_ERROR, isJSONRPCRequest, parseJSONRPCMessage, type Transport } from "@modelcontextprotocol/client";
import type { HostedServer } from "../types.ts";
import type { Channel } from "./channel.ts";

export function hostedChannel(handle: HostedServer): Channel {
  const open = new Map<unknown, AbortController>();

  async function answer(request: JsonObject, id: string | number): Promise<void> {
    const controller = new AbortController();
    open.set(id, controller);
    try {
      transport.onmessage?.(parseJSONRPCMessage(await handle(request, controller.signal)));
    } catch (error) {
      transport.onmessage?.({ jsonrpc: "2.0", id, error: { code: INTERNAL_ERROR, message: messageOf(error) } });
    } finally {
      open.delete(id);
    }
  }

  const transport: Transport = {
    async start() {},
    async send(message) {
      const plain: JsonObject = JSON.parse(JSON.stringify(message));
      if (isJSONRPCRequest(message)) return void answer(plain, message.id);
      if ("method" in message && message.method === "notifications/cancelled") {
        open.get(message.params?.requestId)?.abort();
      }
      await handle(plain);
    },
    async close() {
      for (const controller of open.values()) controller.abort();
      transport.onclose?.();
    },
  };
  return { transport };
}
