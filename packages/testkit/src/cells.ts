import type { IBufferCell, Terminal } from "@xterm/headless";

/** A palette index from 0 to 255, or `#rrggbb`. Undefined is the terminal's default. */
export type Colour = number | string | undefined;

export interface Cell {
  text: string;
  width: number;
  foreground: Colour;
  background: Colour;
  bold: boolean;
  dim: boolean;
  italic: boolean;
  underline: boolean;
  inverse: boolean;
  strikethrough: boolean;
}

export function cellsOf({ buffer, rows, cols }: Terminal): Cell[][] {
  const { active } = buffer;
  return Array.from({ length: rows }, (_, row) => {
    const line = active.getLine(active.baseY + row);
    return Array.from({ length: cols }, (_, column) => cellOf(line?.getCell(column) ?? active.getNullCell()));
  });
}

function cellOf(cell: IBufferCell): Cell {
  return {
    text: cell.getChars() || " ".repeat(cell.getWidth()),
    width: cell.getWidth(),
    foreground: cell.isFgDefault() ? undefined : colourOf(cell.getFgColor(), cell.isFgRGB()),
    background: cell.isBgDefault() ? undefined : colourOf(cell.getBgColor(), cell.isBgRGB()),
    bold: cell.isBold() !== 0,
    dim: cell.isDim() !== 0,
    italic: cell.isItalic() !== 0,
    underline: cell.isUnderline() !== 0,
    inverse: cell.isInverse() !== 0,
    strikethrough: cell.isStrikethrough() !== 0,
  };
}

function colourOf(value: number, isRgb: boolean): Colour {
  return isRgb ? `#${value.toString(16).padStart(6, "0")}` : value;
}
