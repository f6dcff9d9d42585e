import { type AndOr, type Assignment, type Command, parse, type Redirection, type SyntaxNode, type Word } from "unbash";
import { Directories, destinationOf } from "./directories.ts";
import { COMPUTED, filesOf, isComputed } from "./locate.ts";
import { childrenOf, isOpaqueExpansion, isSureToRun } from "./syntax.ts";
import type { Arg, Invocation, ShellPlace } from "./types.ts";
import { expandWord, isLiteral, literal, valuesOf, type WordContext } from "./words.ts";
import { commandsOfFind, isSafeAssignment, scriptOf, unwrap } from "./wrappers.ts";

const MAX_COMMANDS = 1000;
const MAX_DEPTH = 8;
const MAX_DIRECTORIES = 8;
const SETS_VARIABLES = new Set(["read", "readarray", "mapfile", "getopts", "printf", "unset", "let"]);

/** Finds every command that a script may run and every file that it redirects, without running any of it. */
export class ScriptReader {
  readonly invocations: Invocation[] = [];
  readonly inputs: string[] = [];
  readonly outputs: string[] = [];
  unclear: string | undefined;
  readonly #place: ShellPlace;
  readonly #directories: Directories;
  readonly #variables = new Map<string, string[]>();
  readonly #functions = new Map<string, SyntaxNode>();
  #depth = 0;
  /** Whether positions in the tree being walked are positions in the command. */
  #isTopSource = true;

  constructor(place: ShellPlace) {
    this.#place = place;
    this.#directories = new Directories(place.directory);
  }

  read(source: string): void {
    // The parser reads to the end for each `((` that is not closed.
    const pieces = source.split("((", MAX_COMMANDS + 2);
    if (pieces.length > MAX_COMMANDS + 1) this.unclear ??= `it has over ${MAX_COMMANDS} parts`;
    this.#walk(parse(pieces.slice(0, MAX_COMMANDS + 1).join("((")));
  }

  #walk(node: SyntaxNode): void {
    const directories = this.#directories;
    const children = (): void => {
      for (const child of childrenOf(node)) this.#walk(child);
    };
    if (this.invocations.length > MAX_COMMANDS) this.unclear ??= `it has over ${MAX_COMMANDS} parts`;
    else if (node.type === "Script") {
      if (node.errors?.[0]) this.unclear ??= `it cannot be parsed (${node.errors[0].message})`;
      if (node.source === undefined) children();
      else this.#inString(children);
    } else if (node.type === "Statement") {
      if (node.background) directories.apart(children);
      else children();
      directories.includeFailures();
    } else if (node.type === "AndOr") this.#list(node);
    else if (node.type === "Command") this.#command(node);
    else if (node.type === "Redirect") this.#redirect(node);
    else if (node.type === "Redirected")
      for (const child of [...node.redirects, node.command]) directories.maybe(() => this.#walk(child));
    else if (node.type === "Pipeline" && node.commands.length > 1) {
      for (const command of node.commands) directories.apart(() => this.#walk(command));
    } else if (/^(Subshell|Coproc|ProcessSubstitution|\w*CommandExpansion)$/.test(node.type)) {
      if ("script" in node && !node.script) this.unclear ??= "a substitution cannot be parsed";
      directories.apart(children);
    } else if (/^(If|Elif|Case|Pipeline)$/.test(node.type)) {
      for (const child of childrenOf(node)) directories.maybe(() => this.#walk(child));
    } else if (/^(For|Select|While|ArithmeticFor)$/.test(node.type)) this.#loop(node, children);
    else if (node.type === "Function") {
      this.#functions.set(node.name.value, node.body);
      this.#note(`${node.name.text}()`);
      directories.apart(children);
    } else {
      if (node.type === "TestCommand") this.#note("[[ ]]");
      if (node.type === "ArithmeticCommand") this.#note(`((${node.body}))`);
      if (isOpaqueExpansion(node)) this.#note(node.text);
      if (node.type === "HereDocBody" && !isLiteral(node)) this.#note("<< with expansions");
      if (node.type === "HereString" && node.target && !isLiteral(node.target)) this.#note(`<<< ${node.target.text}`);
      children();
    }
  }

  #list({ commands, operators }: AndOr): void {
    const directories = this.#directories;
    const start = directories.current;
    const stops: string[] = [];
    for (const [index, command] of commands.entries()) {
      const fallBack = (): void => {
        directories.include([...start, ...stops]);
        directories.includeFailures();
        this.#walk(command);
      };
      if (operators[index - 1] !== "||") this.#walk(command);
      else if (command.type === "Command" && command.name?.value === "exit") directories.apart(fallBack);
      else directories.maybe(fallBack);
      stops.push(...directories.current);
    }
    directories.include(stops);
  }

  #loop(node: SyntaxNode, walkChildren: () => void): void {
    if (node.type === "For" || node.type === "Select") {
      const values = node.wordlist?.flatMap((word) => this.#everywhere((context) => expandWord(word, context)));
      this.#assign(node.name.value, values?.map(({ value }) => value) ?? [COMPUTED], `for ${node.name.text}`);
    } else if (node.type === "ArithmeticFor") this.#note("for (( ))");
    const before = this.#directories.current;
    this.#directories.maybe(walkChildren);
    if (this.#directories.current.length > before.length) this.unclear ??= "it changes folder inside a loop";
  }

  #redirect(node: Redirection & { type: "Redirect" }): void {
    const { operator, target, descriptor } = node;
    if (descriptor?.type === "FileDescriptorVariable") this.#note(`{${descriptor.name}}${operator}`);
    if (!target || (operator.endsWith("&") && /^(\d+-?|-)$/.test(target.text))) return;
    this.#walk(target);
    if (operator === "<" && !isLiteral(target)) this.#note(`< ${target.text}`);
    const files = this.#everywhere((context) => {
      const args = expandWord(target, context);
      if (args.some(isComputed)) this.unclear ??= `the file of ${operator} ${target.text} is computed`;
      // Here `-` is a file's name, not a stream.
      const named = args.map((arg) => (arg.value === "-" ? literal("./-") : arg));
      return filesOf(named, context.directory);
    });
    if (operator.includes("<")) this.inputs.push(...files);
    if (operator.includes(">")) this.outputs.push(...files);
  }

  #command(node: Command): void {
    for (const child of childrenOf(node)) this.#walk(child);
    const assignments = node.prefix.filter((item) => item.type === "Assignment");
    const { name } = node;
    if (!name) {
      for (const assignment of assignments) this.#assignment(assignment);
      return;
    }
    const moves = this.#everywhere((context) => {
      const words = [name, ...node.args].flatMap((word) => this.#argsOf(word, context));
      const invocation = unwrap(
        words,
        assignments.map(({ text }) => text),
        context.directory,
      );
      this.#run(invocation, node);
      return /^(cd|pushd|popd)$/.test(invocation.name) ? [destinationOf(invocation, this.#place)] : [];
    });
    if (moves.includes(undefined) || moves.length > MAX_DIRECTORIES) this.unclear ??= "its folder is computed";
    else if (moves.length > 0)
      this.#directories.move(
        moves.filter((move) => move !== undefined),
        isSureToRun(node),
      );
    const body = this.#functions.get(name.value);
    if (body) this.#deeper(() => this.#inString(() => this.#walk(body)));
  }

  #argsOf(word: Word | Assignment, context: WordContext): Arg[] {
    if (word.type === "Word") return expandWord(word, context);
    this.#remember(word.name, this.#assigned(word));
    return [{ ...literal(word.text), isLiteral: isSafeAssignment(word.text) }];
  }

  #run(invocation: Invocation & { unclear?: string }, node: Command): void {
    this.unclear ??= invocation.unclear;
    const { name, args, directory, text } = invocation;
    const script = scriptOf(invocation);
    // A shell that only runs its script has nothing of its own to approve.
    const shell = script?.isBare && invocation.isPlain ? { name: ":" } : {};
    this.invocations.push({ ...invocation, ...shell, start: this.#isTopSource ? node.pos : undefined });

    if (SETS_VARIABLES.has(name)) for (const { value } of args) this.#remember(value, [COMPUTED]);
    for (const words of name === "find" ? commandsOfFind(args) : []) {
      const inner = unwrap(words, [], directory);
      this.#deeper(() => this.#run({ ...inner, text, isPlain: false, needsExactRule: true }, node));
    }
    if (!script) return;
    const words = script.words ?? this.#inputOf(node, directory);
    if (!words?.every((word) => word.isLiteral)) this.unclear ??= `the script that ${name} runs is computed`;
    const source = words?.map(({ value }) => value.replaceAll(COMPUTED, '"$computed"')).join(" ") ?? "";
    const read = (): void => this.#deeper(() => this.#inString(() => this.read(source)));
    if (name === "eval") this.#directories.maybe(read);
    else {
      this.#directories.apart(() => {
        this.#directories.current = [directory];
        read();
      });
    }
  }

  #inputOf({ redirects }: Command, directory: string): Arg[] | undefined {
    const input = redirects.findLast(({ operator }) => operator.startsWith("<"));
    if (input?.type === "HereString" && input.target) return expandWord(input.target, this.#context(directory));
    if (input?.type !== "HereDoc") return undefined;
    const { text } = input.body;
    return [{ ...literal(text), isLiteral: input.delimiter?.quoted === true || !/[$`\\]/.test(text) }];
  }

  #assignment(assignment: Assignment): void {
    this.#assign(assignment.name, this.#assigned(assignment), assignment.text, assignment.index !== undefined);
  }

  #assigned({ value, append }: Assignment): string[] {
    return value.type === "Word" && !append ? this.#everywhere((context) => valuesOf(value, context)) : [COMPUTED];
  }

  /** A variable such as PATH changes what later commands do, and arithmetic runs what a value holds in `$(…)`. */
  #assign(name: string, values: string[], text: string, isIndexed = false): void {
    const isPrivate = /^[a-z_][a-z\d_]*$/.test(name) && !Object.hasOwn(this.#place.env, name);
    const isInert = !isIndexed && !values.some((value) => /\$\(|`/.test(value));
    if (!(isPrivate && isInert) && !isSafeAssignment(text)) this.#note(text);
    this.#remember(name, values);
  }

  #remember(name: string, values: string[]): void {
    this.#variables.set(name, [...new Set([...(this.#variables.get(name) ?? []), ...values])]);
  }

  /** Records syntax that runs no program, yet is not known to be read-only. */
  #note(text: string): void {
    const { directory } = this.#place;
    this.invocations.push({ text, spellings: [text], name: "", args: [], directory, isPlain: false });
  }

  #context(directory: string): WordContext {
    return { ...this.#place, directory, variables: this.#variables };
  }

  #everywhere<T>(find: (context: WordContext) => T[]): T[] {
    return this.#directories.current.flatMap((directory) => find(this.#context(directory)));
  }

  #deeper(walk: () => void): void {
    if (++this.#depth > MAX_DEPTH) this.unclear ??= "it nests too deeply";
    else walk();
    this.#depth--;
  }

  #inString(walk: () => void): void {
    const before = this.#isTopSource;
    this.#isTopSource = false;
    walk();
    this.#isTopSource = before;
  }
}
