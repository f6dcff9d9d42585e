import { type Environment, locateHomes } from "@haru/agent-sdk";
import { showOnDesktop, textOf } from "./desktop.ts";
import type { SkillContext } from "./types.ts";

const CHAT_CHANNELS = ["auto", "telegram", "discord"];
const DESKTOP_CHANNELS = ["auto", "desktop", "macos"];
const MAX_CHAT_CHARACTERS = 20_000;

/**
 * `ctx.notify`: the paired owner's chat, or else a desktop notification, or else a line given to `show`, which must put
 * it before the user. With none of them, it says that nothing was delivered.
 */
export function createNotify(
  env: Environment,
  show?: (text: string) => void,
  platform: NodeJS.Platform = process.platform,
): SkillContext["notify"] {
  return async (message) => {
    const channel = String(message.channel ?? "auto").toLowerCase();
    const lines = ["title", "subtitle", "body"].flatMap((key) => textOf(message, key).trim() || []);
    let detail = `haru cannot send to ${channel}.`;
    if (CHAT_CHANNELS.includes(channel) && lines.length > 0) {
      const text = lines.join("\n");
      if (text.length > MAX_CHAT_CHARACTERS)
        return { ok: false, channel, detail: `A notification is at most ${MAX_CHAT_CHARACTERS} characters.` };
      const { sendToOwner } = await import("../serve/direct.ts");
      const sent = await sendToOwner(
        { haruHome: locateHomes(env).haruHome, env },
        channel === "auto" ? undefined : channel,
        text,
      );
      if (sent && (sent.ok || channel !== "auto")) return sent;
      detail = `${channel} is not connected. Run haru connect ${channel}.`;
    }
    if (DESKTOP_CHANNELS.includes(channel)) {
      if (await showOnDesktop(message, env, platform)) {
        return { ok: true, channel: platform === "darwin" ? "macos" : "desktop" };
      }
      detail = "No desktop notification could be shown.";
    }
    if (!show || (channel !== "auto" && channel !== "stderr")) return { ok: false, channel, detail };
    show(lines.join(": "));
    return { ok: true, channel: "stderr" };
  };
}
