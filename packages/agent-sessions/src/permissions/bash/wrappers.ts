import { basename, dirname } from "node:path";
import { parseFlags } from "./flags.ts";
import { COMPUTED, isComputed, locate } from "./locate.ts";
import type { Arg, Invocation } from "./types.ts";
import { literal } from "./words.ts";

interface Wrapper {
  flags: string;
  /** How many operands come before the command. */
  operands?: number;
  /** `harmless` ones are dropped before allow rules are tested. */
  trust?: "harmless" | "exact rule";
}

const WRAPPERS = new Map<string, Wrapper>(
  Object.entries<Wrapper>({
    timeout: {
      flags: "-v -sk= --signal= --kill-after= --foreground --preserve-status",
      operands: 1,
      trust: "harmless",
    },
    time: { flags: "-pvl -fo= --format= --output=", trust: "harmless" },
    nice: { flags: "-# -n= --adjustment=", trust: "harmless" },
    nohup: { flags: "", trust: "harmless" },
    stdbuf: { flags: "-ioe= --input= --output= --error=", trust: "harmless" },
    command: { flags: "-pvV", trust: "harmless" },
    builtin: { flags: "", trust: "harmless" },
    noglob: { flags: "", trust: "harmless" },
    env: { flags: "-i0v -uC= --unset= --chdir= --ignore-environment", trust: "harmless" },
    xargs: {
      flags: `-0rtpxo -iel? -IJnPLsdEa= --null --no-run-if-empty --verbose --replace --max-args= --max-procs=
        --delimiter= --arg-file=`,
      trust: "harmless",
    },
    sudo: { flags: "-AbEHknPSis -ugpCDT= --user= --group= --chdir= --preserve-env --non-interactive --login" },
    doas: { flags: "-n -u=" },
    exec: { flags: "-cl -a=" },
    busybox: { flags: "" },
    caffeinate: { flags: "-dimsu -tw=" },
    taskset: { flags: "-ac", operands: 1 },
    setsid: { flags: "-cfw --fork --wait", trust: "exact rule" },
    ionice: { flags: "-t -cn= --class= --classdata=", trust: "exact rule" },
    flock: { flags: "-sxenuoF -wE= --timeout= --nonblock --shared --exclusive", operands: 1, trust: "exact rule" },
    watch: { flags: "-tbegcxp -d? -n= --interval= --differences --no-title --color", trust: "exact rule" },
  }),
);

const SAFE_VARIABLE =
  /^(NODE_ENV|LANG|LC_[A-Z]+|TZ|TERM|CI|NO_COLOR|FORCE_COLOR|RUST_BACKTRACE|PYTHONUNBUFFERED)=[\w.@-]*$/;
const SYSTEM_FOLDERS = ["/bin", "/usr/bin"];

export function isSafeAssignment(text: string): boolean {
  return SAFE_VARIABLE.test(text);
}

/** The source of the words, once each however many arguments they gave. */
function sourceOf(args: Arg[]): string {
  return args
    .filter((arg, index) => arg.end === 0 || arg.end !== args[index - 1]?.end)
    .map(({ text }) => text)
    .join(" ");
}

/** Peels wrappers such as `timeout 5` and `sudo` off a command. `assignments` are those that stand before it. */
export function unwrap(words: Arg[], assignments: string[], start: string): Invocation & { unclear?: string } {
  const spellings = new Set([[...assignments, sourceOf(words)].join(" ").trim()]);
  let text = assignments.every(isSafeAssignment) ? undefined : [...spellings][0];
  let [argv, directory, needsExactRule] = [words, start, false];
  let unclear: string | undefined;
  for (;;) {
    const [program, ...args] = argv;
    const path = program?.value ?? "";
    const name = basename(path).toLowerCase();
    const source = sourceOf(argv.filter((arg) => arg.text !== COMPUTED));
    const values = args.filter((arg) => arg.text !== COMPUTED).map(({ value }) => value);
    spellings
      .add(source)
      .add([name, ...values].join(" "))
      .add([basename(path), ...values].join(" "));
    if (program && (isComputed(program) || (!program.isLiteral && args[0]?.end === program.end))) {
      unclear = `the command ${program.text} is computed`;
    }
    const isUsual = path === name || (path.endsWith(name) && SYSTEM_FOLDERS.includes(dirname(path)));
    const layer = peel(name, args);
    if (!layer || layer.inner.length === 0) {
      const isPlain = text === undefined && isUsual && words.concat(args).every(({ isLiteral }) => isLiteral);
      const found = { name, program, args, directory, isPlain, needsExactRule, unclear: unclear ?? layer?.unclear };
      return { ...found, text: text ?? source, spellings: [...spellings] };
    }
    if (!layer.isHarmless || !isUsual) text ??= source;
    if (layer.directory) directory = locate(directory, layer.directory);
    needsExactRule ||= WRAPPERS.get(name)?.trust === "exact rule";
    unclear ??= layer.unclear;
    argv = layer.inner;
  }
}

interface Layer {
  inner: Arg[];
  isHarmless: boolean;
  directory?: string;
  unclear?: string;
}

function peel(name: string, args: Arg[]): Layer | undefined {
  const wrapper = WRAPPERS.get(name);
  if (!wrapper) return undefined;
  const parsed = parseFlags(args, wrapper.flags, true);
  if (name === "command" && parsed.has("-v", "-V")) return undefined;
  const layer: Layer = {
    inner: parsed.operands.slice(wrapper.operands),
    isHarmless: wrapper.trust === "harmless" && !(["env", "xargs", "time"].includes(name) && parsed.flags.length > 0),
    directory: parsed.values(name === "env" ? "-C" : "-D", "--chdir")[0],
    unclear: parsed.isListed ? undefined : `${name} has an option that may hide the command it runs`,
  };
  if (name === "env" || name === "sudo") {
    const count = [...layer.inner, literal("")].findIndex(({ value }) => !/^-$|=/.test(value));
    const assignments = layer.inner.splice(0, count);
    layer.isHarmless &&= assignments.every(({ value }) => isSafeAssignment(value));
  } else if (name === "xargs" && layer.inner.length > 0) {
    const [marker = "{}"] = parsed.values("-I", "-J", "-i", "--replace");
    const isReplacing = parsed.has("-I", "-J", "-i", "--replace");
    layer.inner = isReplacing ? withComputed(layer.inner, marker) : [...layer.inner, literal(COMPUTED)];
  } else if (name === "watch" || (name === "flock" && /^(-c|--command)$/.test(layer.inner[0]?.value ?? ""))) {
    layer.inner = [literal("eval"), ...layer.inner.slice(name === "flock" ? 1 : 0)];
  }
  return layer;
}

function withComputed(args: Arg[], marker: string): Arg[] {
  return args.map((arg) =>
    arg.value.includes(marker) ? { ...arg, value: arg.value.replaceAll(marker, COMPUTED), isLiteral: false } : arg,
  );
}

/** The commands of `find -exec … ;` and its kin. */
export function commandsOfFind(args: Arg[]): Arg[][] {
  return args.flatMap(({ value }, index) => {
    if (!/^-(exec|ok)(dir)?$/.test(value)) return [];
    const rest = args.slice(index + 1);
    const end = rest.findIndex((arg, at) => arg.value === ";" || (arg.value === "+" && rest[at - 1]?.value === "{}"));
    return [withComputed(end < 0 ? rest : rest.slice(0, end), "{}")];
  });
}

const SHELLS = new Set(["sh", "bash", "dash", "zsh", "ksh", "ash"]);

export interface InnerScript {
  /** Joined by spaces, they are the script. Undefined when it comes from standard input. */
  words: Arg[] | undefined;
  /** Running it does nothing but what the script says. */
  isBare: boolean;
}

/** The script that a command such as `sh -c` or `eval` runs. */
export function scriptOf({ name, args }: Invocation): InnerScript | undefined {
  if (name === "eval") return { words: args[0]?.value === "--" ? args.slice(1) : args, isBare: true };
  if (name === "trap") return { words: parseFlags(args, "-lp", true).operands.slice(0, 1), isBare: false };
  if (name === "su") {
    const scripts = parseFlags(args, "-c= --command=").values("-c", "--command");
    return { words: scripts.length > 0 ? scripts.map(literal) : undefined, isBare: false };
  }
  if (!SHELLS.has(name)) return undefined;
  const signed = args.map((arg) => ({ ...arg, value: arg.value.replace(/^\+(?=\w+$)/, "-") }));
  const parsed = parseFlags(signed, "-oO= --rcfile= --init-file=", true);
  if (parsed.has("-c")) {
    const isBare = /^(ba|da)?sh$/.test(name) && parsed.flags.every((flag) => /^-[ceuxo]$/.test(flag.name));
    return { words: parsed.operands.slice(0, 1), isBare };
  }
  const readsInput = parsed.has("-s") || /^(-|\/dev\/.*)$/.test(parsed.operands[0]?.value ?? "-");
  return readsInput && !parsed.has("--version") ? { words: undefined, isBare: false } : undefined;
}
