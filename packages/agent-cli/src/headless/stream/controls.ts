import { type InteractiveSession, type JsonObject, modelName, switchModel } from "@haru/agent-sdk";
import type { Flags } from "../../flags/flags.ts";
import { setMode } from "../approvals.ts";
import { textIn } from "../fields.ts";
import { initializeResponse } from "./initialize.ts";

export type Control = (request: JsonObject) => Promise<object>;

/** Answers the control requests that are about the session. It throws the error to answer with. */
export function controlOf(session: InteractiveSession, flags: Flags): Control {
  const { host } = session;
  const firstModel = modelName(session.model);

  return async (request) => {
    const subtype = textIn(request, "subtype");
    switch (subtype) {
      case "initialize":
        return initializeResponse(session);
      case "set_permission_mode":
        setMode(host, textIn(request, "mode") ?? "", flags);
        return { mode: session.permissionMode };
      case "set_model": {
        const name = textIn(request, "model") || "default";
        const { signal } = new AbortController();
        await switchModel(name === "default" ? firstModel : name, { host, agent: host.agent, signal });
        return {};
      }
      case "mcp_status":
        return {
          mcpServers: host.mcp.servers().map(({ name, status, problem }) => ({ name, status, error: problem })),
        };
      default:
        throw new Error(`haru does not support the control request ${subtype}.`);
    }
  };
}
