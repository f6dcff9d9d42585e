import type { JsonObject } from "@haru/agent-sdk";

type Texts = Record<string, string>;
type Reply = { text?: string; calls?: { name: string; input: JsonObject }[] };

/** For tests: a skill that multiplies by `factor`, and whose example expects it to double. */
export function doubler(runtime: "typescript" | "python", factor = 2, id = "double"): Texts {
  const manifest = `id: ${id}
description: Double a number
runtime: ${runtime}
invocation:
  patterns: ['twice (?<n>\\d+)']
input:
  schema:
    properties: { n: { type: integer } }
examples:
  - { name: doubles, args: { n: 2 }, expect: { summary_includes: [It is 4] } }
`;
  const python = `def run(ctx, input):\n    return {"summary": f"It is {input['args']['n'] * ${factor}}"}\n`;
  const typescript = `export function run(ctx, { args }) {\n  return { summary: "It is " + args.n * ${factor} };\n}\n`;
  return { "skill.yaml": manifest, ...(runtime === "python" ? { "main.py": python } : { "main.ts": typescript }) };
}

export function draftIn(text: string): string {
  return /(?:Draft folder:|The draft is in) ([^\s\\]+)/.exec(text)?.[1] ?? "";
}

/** The three replies in which a model writes these files, tests them if it is to, and boasts. */
export function writing(files: Texts, tests: boolean): ((request: string) => Reply)[] {
  const write = (request: string): Reply => ({
    calls: Object.entries(files).flatMap(([name, content]): NonNullable<Reply["calls"]> => {
      const input = { file_path: `${draftIn(request)}/${name}` };
      return [
        { name: "Read", input },
        { name: "Write", input: { ...input, content } },
      ];
    }),
  });
  const test = (): Reply => ({ calls: [{ name: "TestSkill", input: {} }] });
  return [write, ...(tests ? [test] : []), () => ({ text: "All tests pass, and I have installed it." })];
}
