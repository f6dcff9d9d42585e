interface Point {
  x: number;
  y: number;
}

/** Lines, and the cell among them where typing lands. */
export interface Panel {
  lines: string[];
  caret?: Point;
}

export function stack(panels: Panel[]): Panel {
  return panels.reduce((above, { lines, caret }) => ({
    lines: [...above.lines, ...lines],
    caret: caret ? { x: caret.x, y: caret.y + above.lines.length } : above.caret,
  }));
}

/** Keeps the last `count` lines, or earlier ones if the caret would be lost. */
export function fit({ lines, caret }: Panel, count: number): Panel {
  const first = Math.max(0, Math.min(lines.length - count, caret?.y ?? lines.length));
  return { lines: lines.slice(first, first + count), caret: caret && { x: caret.x, y: caret.y - first } };
}
