import { type Agent, ConfigError, type JsonObject, messageOf } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import type { Outcome } from "../programs/types.ts";
import { missingVariables } from "../programs/variables.ts";
import { withKnown } from "../routing/asking.ts";
import { localeIn } from "../session/calls.ts";
import { runSkill } from "../session/run-skill.ts";
import { findInstalled, noSuchSkill } from "./installed.ts";

/** Runs a skill that the user named, which is its approval. Throws a `ConfigError` if the command has to change. */
export async function runNamedSkill(
  life: Life,
  agent: Agent,
  { id, args }: { id: string; args: JsonObject },
  signal: AbortSignal,
): Promise<Outcome & { hasReceipt: boolean }> {
  const { env, ask } = life.host.options;
  const home = { haruHome: life.host.setup.homes.haruHome, env, locale: localeIn(life) };
  const program = (await life.programs.list(home.locale)).find(({ manifest }) => manifest.id === id);
  if (!program) {
    const installed = await findInstalled(home, id);
    if (!installed) throw await noSuchSkill(home, id);
    const isOff = installed.reading?.isEnabled === false;
    throw new ConfigError(isOff ? `${id} has enabled: false.` : `${id} is broken. See haru skill validate ${id}.`);
  }
  const { missing } = await withKnown(life, program.manifest, args, []).catch((error: unknown) => {
    throw new ConfigError(`${id} did not run: ${messageOf(error)}`);
  });
  if (!ask) {
    const example = missing.map(({ name }) => `${JSON.stringify(name)}: …`).join(", ");
    const lacks = [
      ...(missing.length > 0 ? [`${missing.map(({ name }) => name).join(", ")}: add --args '{${example}}'`] : []),
      ...(await missingVariables(program, home.haruHome, env)).map(
        ({ name }) => `${name}: export it, or store it with haru skill env ${id} ${name}`,
      ),
    ];
    if (lacks.length > 0) throw new ConfigError(`${id} did not run. It needs ${lacks.join("\nIt needs ")}`);
  }
  const outcome = await runSkill(life, agent, { id, args, approval: "given" }, signal);
  return { ...outcome, hasReceipt: program.manifest.hasSideEffect };
}
