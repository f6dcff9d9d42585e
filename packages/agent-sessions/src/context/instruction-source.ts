import type { ContextSource } from "./conversation.ts";
import { formatInstructions } from "./instructions/format.ts";
import { createInstructionLoader } from "./instructions/loader.ts";

export interface InstructionSource extends ContextSource {
  /** Instructions that apply to these files join the next request. */
  touched(paths: string[]): void;
}

export function instructionSource(
  options: Parameters<typeof createInstructionLoader>[0],
  warn: (text: string) => void,
): InstructionSource {
  const loader = createInstructionLoader(options);
  const loads = [() => loader.atStart()];
  return {
    topic: "instructions",
    touched(paths) {
      for (const path of paths) loads.push(() => loader.forFile(path));
    },
    async poll() {
      const files = [];
      for (const load of loads.splice(0)) {
        const loaded = await load();
        files.push(...loaded.files);
        for (const warning of loaded.warnings) warn(warning);
      }
      return files.length > 0 ? formatInstructions(files) : undefined;
    },
  };
}
