import { type Comparison, shown } from "../measure.ts";

export interface Panel {
  title: string;
  unit: Comparison["unit"];
  /** One for each name. The first is haru's. */
  values: number[];
}

const [PANEL_WIDTH, NAME_WIDTH, BAR_WIDTH, LINE, MARGIN] = [410, 146, 180, 22, 20];
/** The chart brings its own background, since a page's theme need not be the one that the browser reports. */
const [PAPER, EDGE, INK, OURS, THEIRS] = ["#ffffff", "#d0d7de", "#1f2328", "#0969da", "#afb8c1"];

/** Panels of bars in two columns. Each has its own scale, from zero. */
export function chartOf(names: string[], panels: Panel[]): string {
  const panelHeight = (names.length + 2) * LINE;
  const place = (n: number, content: string[]): string => {
    const [x, y] = [MARGIN + (n % 2) * PANEL_WIDTH, MARGIN + Math.floor(n / 2) * panelHeight];
    return `<g transform="translate(${x} ${y})">\n${content.join("\n")}\n</g>`;
  };
  const notes = ["Shorter is better.", "Medians of one run, taken in turns,", "with a model that answers at once."];
  const cells = [...panels.map((panel) => barsOf(names, panel)), notes.map((note, n) => text(0, n + 1, note))];
  const [width, height] = [2 * (PANEL_WIDTH + MARGIN), Math.ceil(cells.length / 2) * panelHeight + MARGIN];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" \
role="img" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="${INK}">
<title>Time, memory and request size of ${names.join(", ")}</title>
<rect x="0.5" y="0.5" width="${width - 1}" height="${height - 1}" rx="8" fill="${PAPER}" stroke="${EDGE}"/>
${cells.map((content, n) => place(n, content)).join("\n")}
</svg>
`;
}

function barsOf(names: string[], { title, unit, values }: Panel): string[] {
  const bars = values.flatMap((value, n) => {
    const length = Math.round((BAR_WIDTH * value) / Math.max(...values));
    const label = unit === "bytes" ? `${(value / 1000).toFixed(1)} KB` : shown(value, unit);
    const [style, fill] = n === 0 ? [' font-weight="bold"', OURS] : ["", THEIRS];
    return [
      text(0, n + 1, names[n] ?? "", style),
      `<rect x="${NAME_WIDTH}" y="${(n + 1) * LINE}" width="${length}" height="15" rx="2" fill="${fill}"/>`,
      text(NAME_WIDTH + length + 6, n + 1, label, style),
    ];
  });
  return [text(0, 0, title, ' font-size="15" font-weight="bold"'), ...bars];
}

function text(x: number, line: number, content: string, style = ""): string {
  return `<text x="${x}" y="${line * LINE + 12}"${style}>${content}</text>`;
}
