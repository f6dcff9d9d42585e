import { execFileSync } from "node:child_process";
import type { Cell, Colour } from "./cells.ts";
import type { TestTerminal } from "./terminal.ts";

type Shade = "dark" | "light";

const [WIDTH, HEIGHT, BASELINE, FONT_SIZE, MARGIN] = [9, 20, 15, 15, 20];
const FONTS = "JetBrains Mono NL, JetBrains Mono, D2Coding, DejaVu Sans Mono, Noto Sans Mono CJK KR, monospace";
const WIDE_FONTS = "Noto Sans Mono CJK KR, D2Coding, monospace";

const SCHEMES: Record<Shade, { paper: string; ink: string; palette: string }> = {
  dark: {
    paper: "#1a1c22",
    ink: "#dcdfe5",
    palette:
      "1a1c22 e06c75 98c379 e5c07b 61afef c678dd 56b6c2 dcdfe4 5c6370 ef8088 a9d48a f0d08c 79bdf5 d490e8 6cc8d4 ffffff",
  },
  light: {
    paper: "#ffffff",
    ink: "#24282f",
    palette:
      "24282f cf222e 1a7f37 8a6400 0969da 8250df 1b7c83 6e7781 57606a a40e26 2da44e 9a6700 218bff a475f9 3192aa 8c959f",
  },
};

/** The arms of each box character: left, right, up, down. A font's own would leave gaps between rows. */
const ARMS: Record<string, string> = {
  ...{ "─": "lr", "│": "ud", "┌": "rd", "┐": "ld", "└": "ru", "┘": "lu", "├": "rud", "┤": "lud" },
  ...{ "┬": "lrd", "┴": "lru", "┼": "lrud", "╭": "rd", "╮": "ld", "╰": "ru", "╯": "lu", "━": "lr", "┃": "ud" },
};

/** Block characters, as the left, top, width and height that they fill of a cell. */
const BLOCKS: Record<string, number[]> = {
  ...Object.fromEntries([..."▁▂▃▄▅▆▇█"].map((text, index) => [text, [0, (7 - index) / 8, 1, (index + 1) / 8]])),
  ...Object.fromEntries([..."▏▎▍▌▋▊▉"].map((text, index) => [text, [0, 0, (index + 1) / 8, 1]])),
  "▀": [0, 0, 1, 0.5],
  "▐": [0.5, 0, 0.5, 1],
};

/** What a terminal of that shade answers when asked for its background: the `background` of `startTerminal`. */
export const BACKGROUNDS: Record<Shade, string> = { dark: "rgb:1a1a/1c1c/2222", light: "rgb:ffff/ffff/ffff" };

/** Saves the window as a PNG. Needs `rsvg-convert`, and looks best with the fonts named above. */
export function savePicture(
  terminal: Pick<TestTerminal, "cells">,
  path: string,
  shade: Shade = "dark",
  zoom = 1,
): void {
  execFileSync("rsvg-convert", ["--zoom", String(zoom), "--output", path], { input: svgOf(terminal.cells(), shade) });
}

function svgOf(rows: Cell[][], shade: Shade): string {
  const { paper, ink } = SCHEMES[shade];
  const [backs, fronts]: [string[], string[]] = [[], []];
  for (const [row, cells] of rows.entries()) {
    for (const [column, cell] of cells.entries()) {
      const [x, y] = [MARGIN + column * WIDTH, MARGIN + row * HEIGHT];
      const colours = [hexOf(cell.foreground, shade) ?? ink, hexOf(cell.background, shade) ?? paper];
      const [front = ink, back = paper] = cell.inverse ? colours.reverse() : colours;
      if (back !== paper) backs.push(`<g fill="${back}">${rectangle(x, y, cell.width * WIDTH, HEIGHT)}</g>`);
      const marks = glyph(cell, x, y) + strokes(cell, x, y);
      if (marks) fronts.push(`<g fill="${front}" fill-opacity="${cell.dim ? 0.6 : 1}">${marks}</g>`);
    }
  }
  const size = `width="${2 * MARGIN + (rows[0]?.length ?? 0) * WIDTH}" height="${2 * MARGIN + rows.length * HEIGHT}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="${FONTS}" font-size="${FONT_SIZE}">
<rect ${size} rx="10" fill="${paper}"/>${backs.join("")}${fronts.join("")}</svg>`;
}

function glyph({ text, width, bold, italic }: Cell, x: number, y: number): string {
  if (!text.trim()) return "";
  const arms = ARMS[text];
  if (arms) return box(arms, "━┃".includes(text) ? 3 : 1, x, y);
  const block = BLOCKS[text];
  if (block) {
    const [left = 0, top = 0, across = 0, down = 0] = block;
    return rectangle(x + left * WIDTH, y + top * HEIGHT, across * WIDTH, down * HEIGHT);
  }
  const face = `${bold ? ' font-weight="bold"' : ""}${italic ? ' font-style="italic"' : ""}`;
  const family = width > 1 ? ` font-family="${WIDE_FONTS}" font-size="${FONT_SIZE + 1}"` : "";
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `<text x="${x + (width * WIDTH) / 2}" y="${y + BASELINE}" text-anchor="middle"${face}${family}>${escaped}</text>`;
}

function box(arms: string, weight: number, x: number, y: number): string {
  const [middleX, middleY] = [Math.floor((WIDTH - weight) / 2), Math.floor((HEIGHT - weight) / 2)];
  const [left, right] = [arms.includes("l") ? 0 : middleX, arms.includes("r") ? WIDTH : middleX + weight];
  const [top, bottom] = [arms.includes("u") ? 0 : middleY, arms.includes("d") ? HEIGHT : middleY + weight];
  return rectangle(x + left, y + middleY, right - left, weight) + rectangle(x + middleX, y + top, weight, bottom - top);
}

function strokes({ underline, strikethrough, width }: Cell, x: number, y: number): string {
  const heights = [...(underline ? [BASELINE + 2] : []), ...(strikethrough ? [HEIGHT / 2] : [])];
  return heights.map((height) => rectangle(x, y + height, width * WIDTH, 1)).join("");
}

function rectangle(x: number, y: number, width: number, height: number): string {
  return `<rect x="${x}" y="${y}" width="${width}" height="${height}" shape-rendering="crispEdges"/>`;
}

function hexOf(colour: Colour, shade: Shade): string | undefined {
  if (typeof colour !== "number") return colour;
  if (colour < 16) return `#${SCHEMES[shade].palette.split(" ")[colour]}`;
  const cube = [36, 6, 1].map((place) => Math.floor((colour - 16) / place) % 6).map((step) => step && 55 + 40 * step);
  const levels = colour < 232 ? cube : [0, 1, 2].map(() => 8 + 10 * (colour - 232));
  return `#${levels.map((level) => level.toString(16).padStart(2, "0")).join("")}`;
}
