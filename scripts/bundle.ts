import { join } from "node:path";
import type { BuildConfig, BunPlugin } from "bun";

// The package finds its binary in node_modules, which the executable does not have.
function embedRipgrep(binary: string): BunPlugin {
  return {
    name: "embed-ripgrep",
    setup(build) {
      build.onLoad({ filter: /@vscode\/ripgrep\/lib\/index\.js$/ }, () => ({
        loader: "js",
        contents: `import rgPath from ${JSON.stringify(binary)} with { type: "file" };
          export { rgPath };`,
      }));
    },
  };
}

// The executable carries the Python side of program skills, and runs TypeScript ones through a subcommand of its own.
const embedSkillRunners: BunPlugin = {
  name: "embed-skill-runners",
  setup(build) {
    build.onLoad({ filter: /programs\/child\/own-files\.ts$/ }, () => ({
      loader: "js",
      contents: `import haru_skill from "./python/haru_skill.py" with { type: "text" };
        import runner from "./python/runner.py" with { type: "text" };
        import { WORKER_COMMAND } from "./subcommand.ts";
        export const pythonSource = (name) => ({ haru_skill, runner })[name];
        export const workerArguments = () => [WORKER_COMMAND];`,
    }));
  },
};

/** What goes into the executable, and how it is split into chunks that load on first use. */
export function bundleWith(ripgrep = `@vscode/ripgrep-${process.platform}-${process.arch}/bin/rg`): BuildConfig {
  return {
    entrypoints: [join(import.meta.dirname, "../packages/agent-cli/src/main.ts")],
    target: "bun",
    format: "esm",
    splitting: true,
    // sharp is for Node alone, which has no image decoder of its own.
    external: ["react-devtools-core", "sharp"],
    define: { "process.env.NODE_ENV": '"production"' },
    plugins: [embedRipgrep(ripgrep), embedSkillRunners],
  };
}
