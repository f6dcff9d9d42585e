// Runs before every test file, so that no test can see the developer's keys, endpoints or home.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

const KEPT = /^(PATH|TMPDIR|NODE_ENV|VITEST.*|FUZZ_.*)$/;
for (const name of Object.keys(process.env)) if (!KEPT.test(name)) delete process.env[name];

const home = mkdtempSync(join(tmpdir(), "haru-home-"));
process.env.HOME = home;
afterAll(() => rmSync(home, { recursive: true, force: true }));
