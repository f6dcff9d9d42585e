import type { Manifest } from "../programs/types.ts";

const TYPESCRIPT = `interface Context {
  history: {
    append(row: { content: string }): Promise<unknown>;
    list(): Promise<{ content: string }[]>;
  };
}

interface Input {
  args: { name: string };
}

interface Result {
  summary: string;
  data: { count: number };
}

export async function run(ctx: Context, { args }: Input): Promise<Result> {
  await ctx.history.append({ content: args.name });
  const count = (await ctx.history.list()).length;
  return { summary: \`Hello, \${args.name}! This is greeting \${count}.\`, data: { count } };
}
`;

const PYTHON = `from haru_skill import Context, Input, Result


async def run(ctx: Context, input: Input) -> Result:
    name: str = input["args"]["name"]
    await ctx.history.append(content=name)
    count = len(await ctx.history.list())
    return {"summary": f"Hello, {name}! This is greeting {count}.", "data": {"count": count}}
`;

export function templateFor(id: string, runtime: Manifest["runtime"]): Record<string, string> {
  const manifest = `id: ${JSON.stringify(id)}
description: Greet somebody, and count the greetings # The model reads this to choose the skill.
runtime: ${runtime}
side_effect: false # Make it true if the skill sends or changes something.
invocation:
  phrases: [] # A message that is wholly one of these runs it, with no model.
input:
  schema:
    type: object
    properties:
      name: { type: string, default: world, description: Whom to greet }
examples: # haru skill test runs these in order, in a scratch home.
  - name: greets by name
    args: { name: Mina }
    expect: { summary_includes: ["Hello, Mina!"] }
  - name: counts the greetings
    expect: { data: { count: 2 } }
`;
  return { "skill.yaml": manifest, ...(runtime === "python" ? { "main.py": PYTHON } : { "main.ts": TYPESCRIPT }) };
}
