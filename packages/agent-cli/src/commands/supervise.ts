import { loadSupervised } from "@haru/agent-life";
import { ConfigError, locateHomes, messageOf } from "@haru/agent-sdk";
import { EXIT } from "../exit-codes.ts";
import { remark } from "../stdout.ts";

/** Gives a restored home and a service manager what each needs of `haru serve`. Resolves with the exit code. */
export async function supervise(work: () => Promise<void>): Promise<number> {
  const { skipBacklog, storedVariables, watchExecutable } = await loadSupervised();
  // In the process's own environment, since that is where fetch looks for a proxy.
  const { env } = process;
  const { HARU_SERVICE: manager, HARU_EXECUTABLE: executable } = env;
  const { haruHome } = locateHomes(env);
  const serve = async (): Promise<number> => {
    const skipped = await skipBacklog({ haruHome, env });
    if (skipped) remark(skipped);
    await work();
    return EXIT.ok;
  };
  if (!manager || !executable) return serve();

  // A command that a chat runs is not the service.
  delete env.HARU_SERVICE;
  delete env.HARU_EXECUTABLE;
  using _watch = watchExecutable(haruHome, executable, () => {
    remark(`${executable} has been replaced. Restarting.`);
    process.kill(process.pid, "SIGTERM");
  });
  const code = await storedVariables(haruHome)
    .then((stored) => Object.assign(env, stored))
    .then(serve)
    .catch((error: unknown) => {
      remark(`haru: ${messageOf(error)}`);
      return error instanceof ConfigError ? EXIT.usage : EXIT.failed;
    });
  // launchd cannot be told which code means that a restart is of no use: it leaves a job alone only after 0.
  if (manager === "launchd") return code === EXIT.usage ? EXIT.ok : code || EXIT.failed;
  return code;
}
