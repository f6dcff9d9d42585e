import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "../loopback.ts";

const MAX_STARTS = 3;

// The shell holds our pipe, so the server ends with the tests, even if they are killed.
const TETHER = 'exec 3<&0; "$@" & server=$!; (read _ <&3; kill $server) >/dev/null 2>&1 & wait $server';

export interface Daemon {
  port: number;
  /** A second port, for a server that also speaks TLS from the first byte. */
  tlsPort: number;
  stop(): Promise<void>;
}

/** Starts a server on a free loopback port, and waits until it greets. Another may take the port first. */
export async function startDaemon(commandFor: (port: number, tlsPort: number) => string[]): Promise<Daemon> {
  let said = "";
  for (let starts = 0; starts < MAX_STARTS; starts++) {
    const [port, tlsPort] = await Promise.all([freePort(), freePort()]);
    const child = spawn("/bin/sh", ["-c", TETHER, "sh", ...commandFor(port, tlsPort)], {
      env: { PATH: "/usr/bin:/bin" },
    });
    child.stderr.on("data", (chunk) => {
      said += chunk;
    });
    while (child.exitCode === null) {
      if (await greets(port)) return { port, tlsPort, stop: () => stop(child) };
      await sleep(15);
    }
    child.stdin.destroy();
  }
  throw new Error(`The server did not start: ${said}`);
}

async function stop(child: ChildProcess): Promise<void> {
  child.stdin?.end();
  if (child.exitCode === null && child.signalCode === null) await once(child, "exit");
}

function greets(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  return new Promise<boolean>((resolve) => {
    socket.on("data", () => resolve(true)).on("error", () => resolve(false));
    socket.on("close", () => resolve(false));
  }).finally(() => socket.destroy());
}
