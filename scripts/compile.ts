import { mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { bundleWith } from "./bundle.ts";

/** Another platform, with the paths of its own Bun and ripgrep. */
export interface Foreign {
  target: Bun.Build.CompileTarget;
  bun: string;
  ripgrep: string;
}

const dist = join(import.meta.dirname, "../dist");

/** Compiles haru into one executable, `dist/NAME`. */
export async function compile(name: string, foreign?: Foreign): Promise<void> {
  // Built in a folder of its own and then renamed, so that a running haru is never overwritten.
  const draft = join(dist, `draft-${process.pid}`);
  mkdirSync(draft, { recursive: true });
  try {
    await Bun.build({
      ...bundleWith(foreign?.ripgrep),
      compile: {
        ...(foreign && { target: foreign.target, executablePath: foreign.bun }),
        outfile: join(draft, "haru"),
        autoloadDotenv: false,
        autoloadBunfig: false,
        autoloadPackageJson: true,
        // Code must be this many times hotter than usual to be compiled. Most of haru's runs too seldom to repay it.
        jitPolicy: 32,
      },
      bytecode: true,
      minify: true,
      sourcemap: "linked",
    });
    renameSync(join(draft, "haru"), join(dist, name));
  } finally {
    rmSync(draft, { recursive: true });
  }
}
