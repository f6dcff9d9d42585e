import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["packages/*/src/**/*.test.{ts,tsx}", "scripts/*.test.ts"],
    setupFiles: ["packages/testkit/src/isolate.ts"],
    testTimeout: 30_000,
    // Many tests wait on a terminal or a process, so even two cores have room for three.
    maxWorkers: Math.max(3, availableParallelism() - 1),
  },
});
