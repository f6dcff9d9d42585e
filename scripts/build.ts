// Compiles haru into one executable, dist/haru.
import { mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { BunPlugin } from "bun";

const root = join(import.meta.dirname, "..");

// The package finds its binary in node_modules, which the executable does not have.
const embedRipgrep: BunPlugin = {
  name: "embed-ripgrep",
  setup(build) {
    build.onLoad({ filter: /@vscode\/ripgrep\/lib\/index\.js$/ }, () => ({
      loader: "js",
      contents: `import rgPath from "@vscode/ripgrep-${process.platform}-${process.arch}/bin/rg" with { type: "file" };
        export { rgPath };`,
    }));
  },
};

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

// Built in a folder of its own and then renamed, so that a running haru is never overwritten.
const draft = join(root, `dist/draft-${process.pid}`);
mkdirSync(draft, { recursive: true });
try {
  await Bun.build({
    entrypoints: [join(root, "packages/agent-cli/src/main.ts")],
    compile: { outfile: join(draft, "haru"), autoloadDotenv: false, autoloadBunfig: false, autoloadPackageJson: true },
    bytecode: true,
    format: "esm",
    splitting: true,
    minify: true,
    sourcemap: "linked",
    // sharp is for Node alone, which has no image decoder of its own.
    external: ["react-devtools-core", "sharp"],
    define: { "process.env.NODE_ENV": '"production"' },
    plugins: [embedRipgrep, embedSkillRunners],
  });
  renameSync(join(draft, "haru"), join(root, "dist/haru"));
} finally {
  rmSync(draft, { recursive: true });
}
