import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const RADICALE = "/usr/bin/radicale";
const USER = "mina";
const PASSWORD = "radicale-비밀-pw";

/** A real CalDAV server on loopback. Declare it with `await using`, which stops it. */
export interface Radicale extends AsyncDisposable {
  url: string;
  user: string;
  password: string;
  /** What `connections["calendar/NAME"]` holds in settings.json and in credentials.json. */
  connection: { config: { kind: "caldav"; url: string; user: string }; secrets: { password: string } };
  /** A request as the user, to a path below their home. */
  send(method: string, path: string, body?: string): Promise<Response>;
  addCalendar(id: string, name: string, component?: string): Promise<void>;
  /** Stores the lines of one or more VEVENTs as `calendar/name.ics`. */
  put(calendar: string, name: string, lines: string[]): Promise<void>;
  /** All that a calendar holds, unfolded. */
  read(calendar: string): Promise<string>;
}

/** For `describe.skipIf(!hasRadicale())`. In CI nothing is skipped, so a missing server fails. */
export function hasRadicale(): boolean {
  if (existsSync(RADICALE) || process.env.CI === "true") return true;
  console.warn("Skipping the CalDAV tests: Radicale is missing (apt install radicale).");
  return false;
}

/** It starts with one empty calendar, `home`. */
export async function startRadicale(): Promise<Radicale> {
  const folder = mkdtempSync(join(tmpdir(), "haru-radicale-"));
  writeFileSync(join(folder, "users"), `${USER}:${PASSWORD}\n`);
  const config = [
    "[server]\nhosts = 127.0.0.1:0",
    `[auth]\ntype = htpasswd\nhtpasswd_filename = ${folder}/users\nhtpasswd_encryption = plain\ndelay = 0`,
    `[storage]\nfilesystem_folder = ${folder}/data`,
    "[logging]\nlevel = info\n",
  ];
  writeFileSync(join(folder, "config"), config.join("\n"));
  const child = spawn(RADICALE, ["--config", join(folder, "config")], {
    env: { HOME: folder, LANG: "C.UTF-8" },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const url = await new Promise<string>((resolve, reject) => {
    let log = "";
    child.on("error", reject).on("exit", () => reject(new Error(`Radicale stopped:\n${log}`)));
    child.stderr.on("data", (chunk) => {
      log = (log + chunk).slice(-4000);
      const port = /Listening on .*:(\d+)'/.exec(log)?.[1];
      if (port) resolve(`http://127.0.0.1:${port}/`);
    });
  });

  const authorization = `Basic ${Buffer.from(`${USER}:${PASSWORD}`).toString("base64")}`;
  const send: Radicale["send"] = async (method, path, body) => {
    const response = await fetch(`${url}${USER}/${path}`, { method, body, headers: { authorization } });
    if (!response.ok) throw new Error(`Radicale: ${method} ${path}: ${response.status}`);
    return response;
  };
  const radicale: Radicale = {
    url,
    user: USER,
    password: PASSWORD,
    connection: { config: { kind: "caldav", url, user: USER }, secrets: { password: PASSWORD } },
    send,
    async addCalendar(id, name, component = "VEVENT") {
      const kinds = `<c:supported-calendar-component-set><c:comp name="${component}"/></c:supported-calendar-component-set>`;
      const set = `<set><prop><displayname>${name}</displayname>${kinds}</prop></set>`;
      const body = `<c:mkcalendar xmlns="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav">${set}</c:mkcalendar>`;
      await send("MKCALENDAR", `${id}/`, body);
    },
    async put(calendar, name, lines) {
      const all = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//test//EN", ...lines, "END:VCALENDAR", ""];
      await send("PUT", `${calendar}/${name}.ics`, all.join("\r\n"));
    },
    read: async (calendar) => (await (await send("GET", `${calendar}/`)).text()).replace(/\r\n[ \t]/g, ""),
    async [Symbol.asyncDispose]() {
      if (child.kill("SIGKILL")) await once(child, "exit");
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await radicale.addCalendar("home", "Home");
  return radicale;
}
