import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["packages/*/src/**/*.test.{ts,tsx}", "scripts/*.test.ts"],
    setupFiles: ["packages/testkit/src/isolate.ts"],
    testTimeout: 30_000,
  },
});
