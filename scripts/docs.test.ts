import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "..");
const read = (path) => readFileSync(join(ROOT, path), "utf8");
const proseOf = (path) => read(path).replace(/^ *```[\s\S]*?^ *```/gm, "");

/** As GitHub makes them. */
function anchorsOf(page) {
  const seen = new Map();
  return [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) => {
    const anchor = heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-");
    const count = seen.get(anchor) ?? 0;
    seen.set(anchor, count + 1);
    return count === 0 ? anchor : `${anchor}-${count}`;
  });
}

function linksOf(page) {
  const prose = proseOf(page).replace(/(`+).+?\1/g, "code");
  return [...prose.matchAll(/\]\((?!https?:)([^)\s]+)\)/g)].map(([, target]) => ({ page, target }));
}

function isBroken({ page, target }) {
  const [file, anchor] = decodeURI(target).split("#");
  const path = file ? join(dirname(page), file) : page;
  return !existsSync(join(ROOT, path)) || (anchor !== undefined && !anchorsOf(path).includes(anchor));
}

test("every link in the docs leads to a file and a heading that exist", () => {
  const links = globSync(["*.md", "docs/**/*.md"], { cwd: ROOT }).flatMap(linksOf);
  expect(links).toContainEqual({ page: "docs/hooks.md", target: "settings.md#trust" });
  expect(links.filter(isBroken)).toEqual([]);

  expect(isBroken({ page: "docs/hooks.md", target: "no-such-page.md" })).toBe(true);
  expect(isBroken({ page: "docs/hooks.md", target: "settings.md#no-such-heading" })).toBe(true);
});

test("the docs give a reason for every library that haru runs on", () => {
  const libraries = globSync("packages/agent-*/package.json", { cwd: ROOT })
    .flatMap((path) => Object.keys(JSON.parse(read(path)).dependencies))
    .filter((name) => !name.startsWith("@haru/"));
  expect(libraries).toContain("ink");
  const page = read("docs/dependencies.md");
  expect(libraries.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
