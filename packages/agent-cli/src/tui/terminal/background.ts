import type { Environment } from "@haru/agent-sdk";
import type { Shade } from "../theme.ts";

export const BACKGROUND_QUERY = "\x1b]11;?\x07";

/** COLORFGBG ends with the palette index of the background. */
export function shadeOfEnvironment(env: Environment): Shade | undefined {
  const index = /;(\d+)$/.exec(env.COLORFGBG ?? "")?.[1];
  if (index === undefined) return undefined;
  return Number(index) === 7 || Number(index) > 8 ? "light" : "dark";
}

/** Reads the terminal's answer to the query, in which each channel has one to four hex digits. */
export function shadeOfReport(report: string): Shade | undefined {
  const channels = /\]11;rgba?:([\da-f]+)\/([\da-f]+)\/([\da-f]+)/i.exec(report)?.slice(1);
  if (!channels) return undefined;
  const [red = 0, green = 0, blue = 0] = channels.map((hex) => Number.parseInt(hex, 16) / (16 ** hex.length - 1));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.5 ? "light" : "dark";
}
