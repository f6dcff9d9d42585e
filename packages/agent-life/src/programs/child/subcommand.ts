/** The hidden subcommand with which haru's executable runs a TypeScript skill. */
export const WORKER_COMMAND = "__run-skill";

export async function runWorkerCommand(): Promise<never> {
  return (await import("./worker.ts")).serveSkill();
}
