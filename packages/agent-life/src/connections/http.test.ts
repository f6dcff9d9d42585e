import { gzipSync } from "node:zlib";
import { startWebService } from "@haru/testkit";
import { expect, test } from "vitest";
import { retryAfterMs } from "./backoff.ts";
import { RequestError, request, UnknownOutcomeError } from "./http.ts";

const { signal } = new AbortController();
const start = () => startWebService(() => ({ body: "the whole reply" }));
const moved = (status, location) => ({ status, headers: { location } });

test("a read is repeated after a cut body and a 503, and three times at most", async () => {
  await using server = await start();
  server.faults.push("cut", { status: 503 });
  expect(`${(await request(server.url, { signal })).bytes}`).toBe("the whole reply");
  server.faults.push({ status: 429 }, { status: 429 }, { status: 429 });
  expect((await request(server.url, { signal })).status).toBe(429);
  expect(server.requests).toHaveLength(6);
});

test("a long Retry-After is left to the caller, and a short one can be interrupted", async () => {
  await using server = await start();
  server.faults.push(...["120", "9"].map((seconds) => ({ status: 429, headers: { "retry-after": seconds } })));
  expect((await request(server.url, { signal })).status).toBe(429);
  const stop = new AbortController();
  const shouldRetry = () => stop.abort() ?? true;
  await expect(request(server.url, { signal: stop.signal, shouldRetry })).rejects.toThrow(/abort/i);
  expect(server.requests).toHaveLength(2);
  const waits = ["7", "Thu, 01 Jan 1970 00:01:00 GMT", "soon"].map((value) => new Headers({ "retry-after": value }));
  expect(waits.map((headers) => retryAfterMs(headers, 0))).toEqual([7000, 60_000, undefined]);
});

test.each(["drop-after", "cut", "hang"])("a write is sent once, and after %s its outcome is unknown", async (fault) => {
  await using server = await start();
  await request(server.url, { signal });
  server.faults.push(fault);
  const timeoutMs = fault === "hang" ? 300 : undefined;
  await expect(request(server.url, { signal, method: "PUT", timeoutMs })).rejects.toThrow(UnknownOutcomeError);
  await expect.poll(() => server.requests.length).toBe(2);
});

test("a write that could not connect is known to have failed, and no error holds a secret", async () => {
  const server = await start();
  await server[Symbol.asyncDispose]();
  const errors = await Promise.all(
    [
      request(`${server.url.replace("//", "//me:SECRET@")}/SECRET?SECRET`, { signal, method: "POST" }),
      request(server.url, { signal, headers: { authorization: "SECRET\n한" } }),
      request("file:///SECRET", { signal }),
    ].map((each) => each.catch((error) => error)),
  );
  for (const error of errors) {
    expect(error.constructor).toBe(RequestError);
    expect(`${error.stack} ${error.cause}`).not.toContain("SECRET");
  }
});

test("credentials stay with their origin, and a write is not redirected off it", async () => {
  await using home = await start();
  await using other = await start();
  home.faults.push(moved(308, "/new"), moved(302, `${other.url}/a`));
  other.faults.push(moved(301, "/b"));
  const reply = await request(home.url.replace("//", "//me:p%40ss@"), { signal, headers: { "x-key": "k" } });
  expect(reply).toMatchObject({ status: 200, url: `${other.url}/b`, movedTo: `${home.url}/new` });
  const sent = [...home.requests, ...other.requests].map(({ headers }) => [headers.authorization, headers["x-key"]]);
  const [login, none] = [
    [`Basic ${btoa("me:p@ss")}`, "k"],
    [undefined, undefined],
  ];
  expect(sent).toEqual([login, login, none, none]);

  home.faults.push(moved(307, other.url));
  expect((await request(home.url, { signal, method: "POST", body: "private" })).status).toBe(307);
  expect(other.requests).toHaveLength(2);
});

test("a loop, a silent server and a body that swells are each refused at once", async () => {
  await using server = await start();
  server.faults.push(...Array(6).fill(moved(302, "/")));
  await expect(request(server.url, { signal })).rejects.toThrow("redirects more than 5 times");
  server.faults.push({ headers: { "content-encoding": "gzip" }, body: gzipSync(Buffer.alloc(2 ** 21)) }, "hang");
  await expect(request(server.url, { signal, maxBytes: 2 ** 20 })).rejects.toThrow("over 1 MB");
  await expect(request(server.url, { signal, timeoutMs: 50 })).rejects.toThrow("within 0.05 s");
});
