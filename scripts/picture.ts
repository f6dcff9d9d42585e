// Makes the README's picture, docs/haru.png, from `haru --demo`.
// Needs rsvg-convert, pngquant and the JetBrains Mono font. On Debian: librsvg2-bin, pngquant, fonts-jetbrains-mono.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { BACKGROUNDS, createScratch, savePicture, startTerminal } from "../packages/testkit/src/index.ts";

const PICTURE = join(import.meta.dirname, "../docs/haru.png");

using scratch = createScratch();
await using terminal = startTerminal(scratch, ["--demo"], {
  columns: 96,
  // The welcome names a temporary folder, so the window is just short enough for it to scroll away.
  rows: 42,
  background: BACKGROUNDS.dark,
  env: { COLORTERM: "truecolor" },
});
await terminal.waitFor("Allow Bash");
terminal.type("y");
await terminal.waitFor(/^❯ The calendar test fails.*Allow Edit.*scripted/s);

const whole = scratch.path("haru.png");
savePicture(terminal, whole, "dark", 2);
execFileSync("pngquant", ["--nofs", "--strip", "--force", "--output", PICTURE, whole]);
