// Packs the library packages as JavaScript with declarations. The workspace itself runs from source.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

interface Manifest {
  name: string;
  version: string;
  dependencies: Record<string, string>;
}

const root = join(import.meta.dirname, "..");
const LIBRARIES = ["agent-core", "agent-sessions", "agent-sdk"];

/** What the declarations rely on, so that a consumer's tsconfig need not list it. */
const REFERENCES = '/// <reference types="node" />\n/// <reference lib="esnext.disposable" />\n';

/** Gives the paths of the tarballs. */
export function packLibraries(destination: string): string[] {
  const stage = mkdtempSync(join(tmpdir(), "haru-pack-"));
  try {
    // Only what the entry files reach is compiled, which leaves out the tests and their helpers.
    const tsc = join(root, "node_modules/.bin/tsc");
    execFileSync(tsc, ["-p", "tsconfig.pack.json", "--outDir", stage], { cwd: root, stdio: "inherit" });
    for (const library of LIBRARIES) complete(library, join(stage, library));
    mkdirSync(destination, { recursive: true });
    const args = ["pack", "--silent", "--pack-destination", destination, ...LIBRARIES.map((name) => `./${name}`)];
    const names = execFileSync("npm", args, { cwd: stage, encoding: "utf8" }).trim().split("\n");
    return names.map((name) => join(destination, name));
  } finally {
    rmSync(stage, { recursive: true });
  }
}

function complete(library: string, folder: string): void {
  const manifest = publicManifest(library);
  const faults = faultsIn(folder, manifest);
  if (faults.length > 0) throw new Error(`${manifest.name} cannot be packed:\n${faults.join("\n")}`);
  writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  copyFileSync(join(root, "LICENSE"), join(folder, "LICENSE"));
  const declarations = join(folder, "src/index.d.ts");
  writeFileSync(declarations, REFERENCES + readFileSync(declarations, "utf8"));
}

function publicManifest(library: string): Manifest {
  const source = JSON.parse(readFileSync(join(root, "packages", library, "package.json"), "utf8"));
  const { private: _private, devDependencies: _development, ...manifest } = source;
  // The libraries share one version.
  const dependencies = Object.entries<string>(manifest.dependencies).map(([name, range]) => [
    name,
    range.startsWith("workspace:") ? manifest.version : range,
  ]);
  return {
    ...manifest,
    engines: { node: ">=22.13" },
    exports: { types: "./src/index.d.ts", default: "./src/index.js" },
    dependencies: Object.fromEntries(dependencies),
    peerDependencies: { "@types/node": ">=22" },
  };
}

/** npm's flat node_modules would hide an import that only another package declares. */
export function faultsIn(folder: string, { dependencies }: Pick<Manifest, "dependencies">): string[] {
  const scanner = new Bun.Transpiler({ loader: "js" });
  const scripts = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".js"));
  return scripts.toSorted().flatMap((file) => {
    if (/(^|\/)test-|\.test\./.test(file)) return [`${file} is for tests.`];
    return scanner
      .scanImports(readFileSync(join(folder, file), "utf8"))
      .map(({ path }) => path)
      .filter((path) => !path.startsWith(".") && !(path.startsWith("node:") && isBuiltin(path)))
      .filter((path) => !Object.keys(dependencies).some((name) => `${path}/`.startsWith(`${name}/`)))
      .map((path) => `${file} imports ${path}, which is not a dependency.`);
  });
}

if (import.meta.main) console.log(packLibraries(resolve(process.argv[2] ?? join(root, "dist/libraries"))).join("\n"));
