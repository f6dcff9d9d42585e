import { createScratch, scriptedDialog, startGitHub } from "@haru/testkit";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { saveConnection } from "../../connections/store.ts";
import { TestService } from "../test-service.ts";
import { connector } from "./connector.ts";
import { SKILLS } from "./skills.ts";

let [scratch, github, haru] = [];
const wait = (seconds) => vi.setSystemTime(Date.now() + seconds * 1000);
const unread = () => github.threads.filter(({ isUnread }) => isUnread).map(({ title }) => title);
const mark = (which) => haru.run("github-read", { which });
const save = (account, { url, token }) =>
  saveConnection(haru.haruHome, "github", { account, config: { apiUrl: url }, secrets: { token } });

beforeEach(async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2027-01-06T10:00+09:00") });
  [scratch, github] = [createScratch(), await startGitHub()];
  haru = new TestService(scratch, SKILLS);
  await save(undefined, github);
});
afterEach(async () => {
  vi.useRealTimers();
  scratch[Symbol.dispose]();
  await github[Symbol.asyncDispose]();
  expect(github.violations).toEqual([]);
});

test("notifications are grouped by repository and reason, the most pressing first, with web addresses", async () => {
  github.notify({ title: "v2", type: "Release", subject: "releases/8812" });
  github.notify({ title: "CI\nfailed\u001b[2J", reason: "ci_activity", type: "CheckSuite", subject: null });
  github.notify({ title: "Fix", repository: "octo/lib", reason: "review_requested", subject: "pulls/12" });
  github.notify({ title: "Typo", reason: "brand_new", type: "Commit", subject: "commits/ab12" });
  expect(await haru.say("github")).toBe(`4 unread

octo/lib
  Review requested
  [1] Fix
  https://github.example/octo/lib/pull/12

octo/app
  Workflow runs
  [2] CI failed
  https://github.example/octo/app/actions
  Watching
  [3] v2
  https://github.example/octo/app/releases
  brand_new
  [4] Typo
  https://github.example/octo/app/commit/ab12`);
});

test("every page is read through a dropped connection, and what is not listed is counted", async () => {
  for (let count = 0; count < 120; count++) github.notify();
  github.faults.push("pass", "cut", { status: 429, headers: { "retry-after": "0" } });
  expect(await haru.say("github")).toMatch(/^120 unread\n.*… and 100 more: octo\/app 100$/s);
  wait(600);
  for (let count = 0; count < 881; count++) github.notify();
  expect(await haru.say("github")).toMatch(/^At least 1000 unread/);
});

test("a next page on another origin is not asked for", async () => {
  await using other = await startGitHub();
  github.faults.push({ body: [], headers: { link: `<${other.url}/notifications?page=2>; rel="next"` } });
  expect(await haru.run("github")).toMatchObject({
    status: "error",
    summary: expect.stringContaining("another server"),
  });
  expect(other.requests).toEqual([]);
});

test("polls keep to the interval and are conditional, yet a thread read elsewhere does not linger", async () => {
  github.pollSeconds = 120;
  const thread = github.notify();
  await haru.run("github");
  wait(119);
  expect(await haru.say("github")).toMatch(/^1 unread \(as of 10:00\)/);
  wait(1);
  expect(await haru.say("github")).toContain("[1] Issue 1");
  thread.isUnread = false;
  wait(180);
  expect(await haru.say("github")).toBe("No unread notifications");
  expect(github.requests.map(({ status }) => status)).toEqual([200, 304, 200]);
});

const RESET = Date.parse("2027-01-06T10:30+09:00") / 1000;
test.each([
  [{ status: 429, headers: { "retry-after": "300" } }, [5]],
  [{ status: 403, headers: { "retry-after": "120", "x-ratelimit-remaining": "0", "x-ratelimit-reset": RESET } }, [2]],
  [{ status: 403, headers: { "x-ratelimit-remaining": "0", "x-ratelimit-reset": RESET } }, [30]],
  [{ status: 403, body: { message: "You have exceeded a secondary rate limit." } }, [1, 2, 4]],
  [{ status: 429 }, [1, 2]],
])("a rate limit is waited out across runs: %j", async (fault, waits) => {
  for (const minutes of waits) {
    github.faults.push(fault);
    expect(await haru.say("github")).toContain(`Try again in ${minutes} min`);
    wait(minutes * 60 - 1);
    expect((await haru.run("github")).status).toBe("error");
    wait(1);
  }
  expect(github.requests).toHaveLength(waits.length);
  expect((await haru.run("github")).status).toBe("ok");
});

test("marking all or a repository leaves what arrived or changed after the last look", async () => {
  const [, busy] = [github.notify(), github.notify({ title: "busy" }), github.notify({ repository: "octo/lib" })];
  expect((await mark("all")).summary).toContain("Nothing was marked");
  await haru.run("github");
  github.notify({ title: "same second", updatedAt: Date.now() });
  wait(30);
  busy.updatedAt = Date.now();
  // This comes from the earlier poll, so it is no look at the newer ones.
  await haru.run("github");
  expect((await mark("LIB")).summary).toContain("octo/lib: marked read");
  expect(unread()).toHaveLength(3);
  wait(1);
  await mark("all");
  expect(unread()).toEqual(["busy", "same second"]);
});

test("a look at one repository is no look at the others", async () => {
  github.notify();
  await haru.run("github");
  wait(100);
  github.notify({ title: "unseen" });
  github.notify({ repository: "octo/lib" });
  expect(await haru.say("github", { repository: "lib" })).toMatch(/^1 unread in lib.*2 in other repositories$/s);
  await mark("all");
  expect(unread()).toContain("unseen");
});

test("a thread keeps its number, and is left unread if it has changed", async () => {
  const [first] = [github.notify(), github.notify(), github.notify({ repository: "octo/lib", subject: "issues/2" })];
  await haru.run("github");
  wait(100);
  github.notify({ reason: "mention" });
  expect(await haru.say("github")).toMatch(/\[4\] Issue 4.*\[1\] Issue 1/s);
  expect((await mark("#2")).summary).toContain("could be:\n[2] Issue 2\n[3] Issue 3");
  expect((await mark("2, 99")).summary).toContain('Nothing was marked. "99"');
  first.updatedAt = Date.now();
  expect(await mark("1, octo/lib#2")).toMatchObject({
    status: "error",
    summary: "[1] Issue 1: left unread, since it has changed since you looked.\n[3] Issue 3: marked read.",
  });
  expect(unread()).toEqual(["Issue 1", "Issue 2", "Issue 4"]);
  expect(await haru.say("github")).not.toContain("Issue 3");
});

test.each([
  ["all", ["drop-after"], "ok", "marked read"],
  ["all", ["drop"], "error", "may or may not"],
  ["all", [{ status: 202 }], "ok", "takes a while"],
  ["1", ["pass", "drop-after"], "ok", "marked read"],
  ["1", ["pass", "drop"], "error", "may or may not"],
])("marking %s through %j is sent once and reported as it is", async (which, faults, status, words) => {
  github.notify();
  await haru.run("github");
  github.faults.push(...faults);
  expect(await mark(which)).toMatchObject({ status, summary: expect.stringContaining(words) });
  expect(github.requests.filter(({ method }) => method !== "GET")).toHaveLength(1);
});

test("an account that fails is named, and the other still arrives", async () => {
  github.notify();
  await save("work", { ...github, token: "ghp_revoked" });
  haru.locale = "ko";
  const { status, summary } = await haru.run("github");
  expect([status, summary]).toEqual(["ok", expect.stringMatching(/알림 1개.*\[work\].*haru connect github work/s)]);
});

test("connect takes only a classic token with the scope, and forgets what the last one saw", async () => {
  const connect = (...answers) => connector.connect(scriptedDialog(answers), haru, undefined, haru.signal);
  await expect(connect("github_pat_madeUp")).rejects.toThrow("only to classic tokens");
  expect(github.requests).toEqual([]);
  github.notify();
  await haru.run("github");
  github.scopes = "gist";
  await expect(connect(github.token, github.url)).rejects.toThrow("notifications scope");
  github.scopes = "repo, workflow";
  await connect(github.token, github.url);
  expect(await connector.check(haru, haru.signal)).toMatchObject([{ verdict: "warning" }]);
  expect((await mark("all")).status).toBe("error");
});
