import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { type Environment, headOf, type JsonObject, printable } from "@haru/agent-sdk";
import type { SkillContext } from "./types.ts";

const DESKTOP_CHANNELS = ["auto", "desktop", "macos"];
const DESKTOP_VARIABLES = ["PATH", "HOME", "DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR"];
const MAX_CHARACTERS = 2000;

/**
 * `ctx.notify` for where there is no chat channel: a desktop notification, or else a line given to `show`, which must
 * put it before the user. With neither, it says that nothing was delivered.
 */
export function createNotify(
  env: Environment,
  show?: (text: string) => void,
  platform: NodeJS.Platform = process.platform,
): SkillContext["notify"] {
  return async (message) => {
    const channel = String(message.channel ?? "auto").toLowerCase();
    let detail = `haru cannot send to ${channel}.`;
    if (DESKTOP_CHANNELS.includes(channel)) {
      if (await showOnDesktop(message, env, platform)) {
        return { ok: true, channel: platform === "darwin" ? "macos" : "desktop" };
      }
      detail = "No desktop notification could be shown.";
    }
    if (!show || (channel !== "auto" && channel !== "stderr")) return { ok: false, channel, detail };
    show(["title", "subtitle", "body"].flatMap((key) => textOf(message, key) || []).join(": "));
    return { ok: true, channel: "stderr" };
  };
}

function textOf(message: JsonObject, key: string): string {
  return printable(String(message[key] ?? ""));
}

async function showOnDesktop(message: JsonObject, env: Environment, platform: NodeJS.Platform): Promise<boolean> {
  const part = (key: string): string => headOf(textOf(message, key), MAX_CHARACTERS);
  const [title, subtitle, body] = [part("title") || "haru", part("subtitle"), part("body")];
  const [program, args] =
    platform === "darwin"
      ? ["osascript", [...appleScript(Boolean(message.sound)), "--", title, subtitle, body]]
      : ["notify-send", ["--app-name=haru", "--", title, unmarked([subtitle, body].filter(Boolean).join("\n"))]];
  const kept = Object.entries(env).filter(([name]) => DESKTOP_VARIABLES.includes(name) || /^(LANG$|LC_)/.test(name));
  return promisify(execFile)(program, args, { env: Object.fromEntries(kept), timeout: 10_000 }).then(
    () => true,
    () => false,
  );
}

/** The texts are the script's arguments, so nothing in them is read as script. */
function appleScript(hasSound: boolean): string[] {
  const display = "display notification (item 3 of argv) with title (item 1 of argv) subtitle (item 2 of argv)";
  return ["-e", "on run argv", "-e", hasSound ? `${display} sound name "default"` : display, "-e", "end run"];
}

/** notify-send expands backslashes in the body, and the desktop reads markup in it. */
function unmarked(text: string): string {
  return text.replaceAll("\\", "\\\\").replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
