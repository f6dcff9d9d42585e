// Compiles dist/haru, for this machine.
import { compile } from "./compile.ts";

await compile("haru");
