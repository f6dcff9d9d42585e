import { expect, test } from "vitest";
import { openConnected } from "../test-session.ts";

const open = (steps = [], social = { platform: "X", voice: "dry" }) =>
  openConnected({ connections: { social }, now: "2027-01-08T09:00:00Z", steps });

test("a draft is made from posts, results and lessons, with no tools, and is not recorded as a post", async () => {
  const { send, payload, model } = await open([{ text: "Tea, again?" }]);
  expect(await send("log my post: Shipped it.\nFinally.")).toBe(
    "Recorded, not posted: #1 Shipped it. Finally. (2027-01-08, X)",
  );
  await send("/social-log text=Long read platform=Blog when=yesterday");
  expect(await send("/social-result 40 likes")).toContain("For #1 Shipped it.");
  await send("social lesson: end with a question");
  expect(await send("/social-draft tea")).toBe(
    "Tea, again?\n\nDraft, not posted. 11 characters. From 2 posts and 1 lesson.",
  );
  expect(model.requests).toMatchObject([{ tools: [] }]);
  expect(payload(0)).toEqual({
    topic: "tea",
    platform: "X",
    voice: "dry",
    posts: [
      { day: "2027-01-08", platform: "X", text: "Shipped it.\nFinally.", results: ["40 likes"] },
      { day: "2027-01-07", platform: "Blog", text: "Long read", results: [] },
    ],
    lessons: ["end with a question"],
  });
  expect(await send("/social Tea")).toBe('Nothing holds "Tea".');
});

test("an old post on the topic is among the examples, and other old ones are not", async () => {
  const { send, payload } = await open([{ text: "초안" }]);
  for (const text of ["녹차를 우리는 법", "Unrelated", ...Array.from({ length: 10 }, (_, n) => `Post ${n}`)])
    await send(`/social-log ${text}`);
  await send("/social-draft 녹차");
  expect(
    payload(0)
      .posts.map(({ text }) => text)
      .slice(9),
  ).toEqual(["Post 0", "녹차를 우리는 법"]);
});

test("a draft that stays over the limit says so, and is not cut", async () => {
  const { send, payload } = await open([{ text: "Far too long" }, { text: "Still 👨‍👩‍👧" }], { maxCharacters: 5 });
  expect(await send("/social-draft tea")).toContain(
    "Still 👨‍👩‍👧\n\nDraft, not posted. 7 characters, over the limit of 5.",
  );
  expect(payload(1).tooLong).toBe("Far too long");
});

test("with nothing to go by, the model is not asked", async () => {
  const { send, model } = await open();
  expect(await send("draft my next post")).toContain("give a topic");
  expect(model.requests).toEqual([]);
});

test("a result goes to the post that is named, and goes with it", async () => {
  const { send } = await open();
  await send("/social-log About tea");
  await send("/social-log About coffee");
  expect(await send("/social-result post=about text=3 likes")).toContain("matches 2 items");
  await send("/social-result post=tea text=3 likes");
  expect(await send("/social likes")).toBe("Posts\n#1 About tea (2027-01-08, X)\n  ↳ #3 3 likes (2027-01-08)");
  expect(await send("/social-remove 1")).toContain("with its results");
  expect(await send("/social-remove 3")).toContain("Nothing matches");
});
