import { useEffect, useEffectEvent } from "react";
import type { Panel } from "../panel.ts";
import { rowsAt } from "./reflow.ts";

const ERASE_AND_MOVE_UP = "\x1b[2K\x1b[1A";

/** A narrowing terminal rewraps the live lines, but Ink erases only as many rows as it drew. This erases the rest. */
export function useReflowRepair(stdout: NodeJS.WriteStream, panel: Panel): void {
  const repair = useEffectEvent((): void => {
    const aboveCursor = panel.lines.slice(0, panel.caret?.y);
    stdout.write(ERASE_AND_MOVE_UP.repeat(rowsAt(aboveCursor, stdout.columns) - aboveCursor.length));
  });
  useEffect(() => {
    const listener = (): void => repair();
    stdout.prependListener("resize", listener);
    return () => void stdout.off("resize", listener);
  }, [stdout]);
}
