// Compiles haru into one executable, dist/haru.
import { mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { BUNDLE } from "./bundle.ts";

const root = join(import.meta.dirname, "..");

// Built in a folder of its own and then renamed, so that a running haru is never overwritten.
const draft = join(root, `dist/draft-${process.pid}`);
mkdirSync(draft, { recursive: true });
try {
  await Bun.build({
    ...BUNDLE,
    compile: {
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
  renameSync(join(draft, "haru"), join(root, "dist/haru"));
} finally {
  rmSync(draft, { recursive: true });
}
