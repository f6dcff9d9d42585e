import { useEffect, useEffectEvent } from "react";
import stringWidth from "string-width";
import type { Panel } from "../input/editor-view.ts";

const ERASE_AND_MOVE_UP = "\x1b[2K\x1b[1A";

/** A narrowing terminal rewraps the live lines, but Ink erases only as many rows as it drew. This erases the rest. */
export function useReflowRepair(stdout: NodeJS.WriteStream, panel: Panel): void {
  const repair = useEffectEvent((): void => {
    const aboveCursor = panel.lines.slice(0, panel.caret?.y);
    const added = (line: string): number => Math.max(0, Math.ceil(stringWidth(line) / stdout.columns) - 1);
    stdout.write(ERASE_AND_MOVE_UP.repeat(aboveCursor.reduce((sum, line) => sum + added(line), 0)));
  });
  useEffect(() => {
    const listener = (): void => repair();
    stdout.prependListener("resize", listener);
    return () => void stdout.off("resize", listener);
  }, [stdout]);
}
