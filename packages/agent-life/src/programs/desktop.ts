import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { type Environment, headOf, type JsonObject, printable } from "@haru/agent-sdk";

const DESKTOP_VARIABLES = ["PATH", "HOME", "DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR"];
const MAX_CHARACTERS = 2000;

export function textOf(message: JsonObject, key: string): string {
  return printable(String(message[key] ?? ""));
}

/** Takes a `title`, `subtitle`, `body` and `sound`. False if no notification could be shown. */
export async function showOnDesktop(
  message: JsonObject,
  env: Environment,
  platform: NodeJS.Platform = process.platform,
): Promise<boolean> {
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
