import { messageOf } from "@haru/agent-sdk";

/** Why TypeScript or JavaScript does not parse. Node has no parser to lend, so there it finds nothing. */
export function scriptErrors(code: string, path: string): string[] {
  if (!process.versions.bun) return [];
  try {
    new Bun.Transpiler({ loader: path.endsWith("x") ? "tsx" : "ts" }).scanImports(code.replace(/^#!.*/, ""));
    return [];
  } catch (error) {
    return (error instanceof AggregateError ? error.errors : [error]).map((each) =>
      each instanceof BuildMessage ? `line ${each.position?.line}: ${each.message}` : messageOf(each),
    );
  }
}
