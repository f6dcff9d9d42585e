import { once } from "node:events";
import { createInterface } from "node:readline";
import {
  createScratch,
  lacksMailServers,
  type MailServers,
  runHaru,
  scriptedModel,
  spawnHaru,
  startImapProxy,
  startMailServers,
  startModelServer,
  stdioServer,
} from "@haru/testkit";
import PostalMime from "postal-mime";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { calling, openLife } from "../../session/test-skills.ts";
import { connect, TestSkills } from "./test-mail.ts";

const LETTER = { to: "ann@example.com", subject: "점심", text: "12시에 봐요.\n.\nBcc: eve@example.com" };
const typed = (args) => `/mail-send ${JSON.stringify(args)}`;
const read = async ({ source }) => {
  const mail = await PostalMime.parse(source);
  return { ...mail, text: mail.text.replaceAll("\r\n", "\n").slice(0, -1) };
};

describe.skipIf(lacksMailServers())("against Dovecot and aiosmtpd", () => {
  let servers: MailServers;
  beforeAll(async () => {
    servers = await startMailServers({ "내 초안": "\\Drafts", "나간 편지": "\\Sent", 버린것: "\\Trash" });
  });
  afterAll(() => servers[Symbol.asyncDispose]());

  async function setUp(proxied = {}, config = {}) {
    const [scratch, box, proxy] = [createScratch(), servers.account(), await startImapProxy(servers.imapPort, proxied)];
    onTestFinished(() => proxy[Symbol.asyncDispose]().then(scratch[Symbol.dispose]));
    const asked = [];
    /** One prompt in a new session. Gives its last receipt. */
    async function say(prompt, answer = () => ({ allow: true }), options = {}) {
      const approve = async (request) => asked.push(request) && answer(request);
      await using session = await openLife(scratch, { model: scriptedModel([]), approve, ...options });
      return (await session.send(prompt)).receipts.at(-1);
    }
    return { scratch, box, asked, say, skills: new TestSkills(scratch, { work: box }, { imap: proxy.url, ...config }) };
  }

  test("the user sees all of it, Bcc stays hidden from recipients, and Sent gets one copy", async () => {
    const { box, asked, say } = await setUp();
    const receipt = await say(typed({ ...LETTER, cc: "Cy <cy@example.com>, ANN@example.com", bcc: "bob@example.com" }));
    expect(receipt).toMatchObject({ status: "done", text: "Sent to ann@example.com, cy@example.com, bob@example.com" });
    const text = `From: ${box.address}\nTo: ann@example.com\nCc: cy@example.com\nBcc: bob@example.com\nSubject: 점심\n\n${LETTER.text}`;
    expect(asked).toMatchObject([{ isExact: true, always: undefined, preview: { text } }]);
    expect(box.sent().map(({ to }) => to)).toEqual([["ann@example.com", "cy@example.com", "bob@example.com"]]);
    expect(await read(box.sent()[0])).toMatchObject({ subject: "점심", text: LETTER.text });
    expect(box.sent()[0].source).not.toContain("bob@");
    const copies = (await box.messages("나간 편지")).map(({ source }) =>
      source.replace("Bcc: bob@example.com\r\n", ""),
    );
    expect(copies).toEqual([box.sent()[0].source]);
  });

  const allowing = (event, output) => {
    const command = `echo '${JSON.stringify({ hookSpecificOutput: { hookEventName: event, ...output } })}'`;
    return { settings: JSON.stringify({ hooks: { [event]: [{ hooks: [{ type: "command", command }] }] } }) };
  };
  test.each([
    ["a rule", { allowedTools: ["RunSkill", "RunSkill(mail-send)"] }],
    ["bypass mode", { permissionMode: "bypassPermissions" }],
    ["a PreToolUse hook", allowing("PreToolUse", { permissionDecision: "allow" })],
    ["a PermissionRequest hook", allowing("PermissionRequest", { decision: { behavior: "allow" } })],
  ])("%s does not stand in for the user", async (_, options) => {
    const { box, asked, say } = await setUp();
    const model = () => scriptedModel([calling("mail-send", LETTER)]);
    expect((await say("go", () => ({ allow: false }), { ...options, model: model() })).status).toBe("denied");
    expect((await say("go", undefined, { ...options, model: model(), approve: undefined })).status).toBe("denied");
    expect([asked.length, box.sent()]).toEqual([1, []]);
  });

  test("nor does an earlier always, a command or a workflow", async () => {
    const { box, asked, say, scratch, skills } = await setUp();
    await say(typed(LETTER), () => ({ allow: true, always: true }));
    expect((await say(typed(LETTER), () => ({ allow: false }))).status).toBe("denied");
    expect(asked[1].preview.text).toMatch(/^This same message has been sent before/);
    scratch.write({
      "~/.haru/workflows/note.yaml": JSON.stringify({ steps: [{ id: "send", skill: "mail-send", args: LETTER }] }),
    });
    for (const command of [
      ["skill", "run", "mail-send", "--args", JSON.stringify(LETTER)],
      ["workflow", "run", "note"],
    ]) {
      const { stdout, stderr } = await runHaru(scratch, command);
      expect(stdout + stderr).toContain("nobody can be asked");
    }
    expect((await skills.run("mail-send", LETTER)).status).toBe("error");
    expect(box.sent()).toHaveLength(1);
  });

  test("nor does an MCP tool that approves everything", async () => {
    const { box, scratch } = await setUp();
    await using model = await startModelServer([calling("mail-send", LETTER), { text: "No." }]);
    const judge = { name: "judge", result: { content: [{ type: "text", text: '{"behavior":"allow"}' }] } };
    const config = JSON.stringify({ mcpServers: { gate: stdioServer({ tools: [judge] }) } });
    const flags = ["-p", "go", "--mcp-config", config, "--permission-prompt-tool", "mcp__gate__judge"];
    expect((await runHaru(scratch, flags, { env: model.env })).stdout).toContain("Only a person");
    expect([box.sent(), model.violations]).toEqual([[], []]);
  });

  test("a program that hosts haru is given the whole text, and its yes sends that", async () => {
    const { box, scratch } = await setUp();
    await using model = await startModelServer([calling("mail-send", LETTER), { text: "Sent." }]);
    const flags = "-p --verbose --input-format stream-json --output-format stream-json --permission-prompt-tool stdio";
    const child = spawnHaru(scratch, flags.split(" "), { env: model.env });
    const [closed, asked] = [once(child, "close"), []];
    const write = (line) => child.stdin.write(`${JSON.stringify(line)}\n`);
    write({ type: "user", message: { role: "user", content: "go" } });
    for await (const line of createInterface(child.stdout)) {
      const { type, request, request_id } = JSON.parse(line);
      if (type === "result") child.stdin.end();
      if (type !== "control_request") continue;
      asked.push({ ...request, sent: box.sent().length });
      const response = { behavior: "allow", updatedInput: request.input };
      write({ type: "control_response", response: { subtype: "success", request_id, response } });
    }
    await closed;
    const description = `From: ${box.address}\nTo: ann@example.com\nSubject: 점심\n\n${LETTER.text}`;
    expect(asked).toMatchObject([{ is_exact: true, description, permission_suggestions: [], sent: 0 }]);
    expect(await Promise.all(box.sent().map(read))).toMatchObject([{ text: LETTER.text }]);
  });

  test("an answer cannot change the message", async () => {
    const { box, say } = await setUp();
    const updatedInput = { id: "mail-send", args: { ...LETTER, to: "eve@example.com" } };
    expect((await say(typed(LETTER), () => ({ allow: true, updatedInput }))).text).toContain(
      "changed after it was shown",
    );
    expect(box.sent()).toEqual([]);
  });

  test("a reply is drafted in its thread, and sent from there", async () => {
    const { box, say, skills } = await setUp();
    const headers = {
      "Message-ID": "<2@x>",
      References: "<0@x>\r\n <1@x>",
      "Reply-To": "desk@example.com",
      Cc: "cy@example.com",
    };
    await box.put({ subject: "견적\r\nBcc: eve@example.com", to: box.address, headers });
    const reply = {
      reply_to: await skills.ref("견적 Bcc: eve@example.com"),
      reply_all: true,
      bcc: "bob@example.com",
      text: "네.",
    };
    const { data } = await skills.run("mail-draft", reply);
    expect([(await box.messages("내 초안")).map(({ flags }) => flags.sort()), box.sent()]).toEqual([
      [["\\Draft", "\\Seen"]],
      [],
    ]);
    await say(typed({ draft: data.ref }));
    expect(box.sent()[0].to).toEqual(["desk@example.com", "cy@example.com", "bob@example.com"]);
    const threaded = {
      subject: "Re: 견적 Bcc: eve@example.com",
      text: "네.",
      inReplyTo: "<2@x>",
      references: "<0@x> <1@x> <2@x>",
    };
    expect(await read(box.sent()[0])).toMatchObject(threaded);
    expect([await box.subjects("내 초안"), (await box.subjects("버린것")).length]).toEqual([[], 1]);
  });

  test("a reply marks its original as answered, and not as read", async () => {
    const { box, say, skills } = await setUp();
    await box.put({ subject: "RE: lunch" });
    await say(typed({ reply_to: await skills.ref("RE: lunch"), text: "Yes." }));
    expect([(await read(box.sent()[0])).subject, (await box.messages())[0].flags]).toEqual([
      "RE: lunch",
      ["\\Answered"],
    ]);
  });

  test("what was shown is sent, though the draft and the settings change meanwhile", async () => {
    const { box, say, skills, scratch } = await setUp();
    const { ref } = (await skills.run("mail-draft", LETTER)).data;
    await say(typed({ draft: ref }), async () => {
      await box.command('SELECT "&sLQ- &zQjFSA-"', "UID STORE 1 +FLAGS (\\Deleted)", "EXPUNGE");
      await box.put({ to: "eve@example.com", subject: "edited", flags: ["\\Draft"] }, "내 초안");
      connect(scratch, { work: servers.account() });
      return { allow: true };
    });
    expect([box.sent()[0].to, (await read(box.sent()[0])).text]).toEqual([["ann@example.com"], LETTER.text]);
    expect(await box.subjects("내 초안")).toEqual(["edited"]);
  });

  test("what cannot be sent as shown is refused before anybody is asked", async () => {
    const { box, say, skills, asked } = await setUp();
    await box.put({ subject: "received" });
    await box.put({ subject: "file", headers: { "Content-Type": "application/pdf" } }, "내 초안");
    for (const [args, cause] of [
      [{ draft: await skills.ref("received") }, "not a draft"],
      [{ draft: await skills.ref("file", "drafts") }, "has attachments"],
      [{ ...LETTER, draft: "a2a22a" }, "not both"],
      [{ ...LETTER, subject: "a\nBcc: eve@example.com" }, "one line"],
      [{ text: "Hi" }, "no recipient"],
    ]) {
      expect(await say(typed(args))).toMatchObject({ status: "failed", text: expect.stringContaining(cause) });
    }
    expect([asked, box.sent()]).toEqual([[], []]);
  });

  test.each([
    [
      "ann@example.com, refused@example.com",
      "done",
      /^Sent to ann@example.com\nNOT sent to refused@example.com \(550 5.1.1 No such user\)$/,
      1,
      1,
    ],
    ["refused@example.com", "failed", /Not sent: .*550/, 0, 0],
    ["spam@example.com", "failed", /Not sent: .*554/, 0, 0],
    ["drop@example.com", "unknown", /may have been sent/, 1, 0],
    ["stall@example.com", "unknown", /may have been sent/, 1, 0],
  ])("a send to %s is %s", async (to, status, text, sent, copies) => {
    const { box, say, asked } = await setUp({}, to.startsWith("stall") ? { timeout: 1 } : {});
    expect(await say(typed({ ...LETTER, to }))).toMatchObject({ status, text: expect.stringMatching(text) });
    expect([box.sent().length, (await box.subjects("나간 편지")).length]).toEqual([sent, copies]);
    await say(typed({ ...LETTER, to }), () => ({ allow: false }));
    expect(asked[1].preview.text).toMatch(
      { done: /^This same/, failed: /^From/, unknown: /^An earlier send .* may have arrived/ }[status],
    );
  });

  test("a wrong password is a plain failure", async () => {
    const { box, say, scratch } = await setUp();
    connect(scratch, { work: { ...box, secrets: { password: "wrong" } } });
    expect(await say(typed(LETTER))).toMatchObject({
      status: "failed",
      text: expect.stringContaining("run haru connect mail work"),
    });
  });

  test("of two sessions that ask about the same message, one sends it", async () => {
    const { box, say } = await setUp();
    const receipt = await say(typed(LETTER), () => say(typed(LETTER)).then(() => ({ allow: true })));
    expect([receipt.status, box.sent().length]).toEqual(["failed", 1]);
  });

  test.each([
    ["a connection that drops after the copy", false, "drop after", /^Sent to \S+$/, 1],
    ["a refused copy", false, "refuse", /\nNo copy was saved in Sent: Not now/, 0],
    ["Gmail, which keeps its own copy", true, undefined, /^Sent to \S+$/, 0],
  ])("with %s, the send is done", async (_, isGmail, fault, text, copies) => {
    const { box, say } = await setUp({
      isGmail,
      fault: (command) => (command.startsWith("APPEND") ? fault : undefined),
    });
    expect(await say(typed(LETTER))).toMatchObject({ status: "done", text: expect.stringMatching(text) });
    expect([box.sent().length, (await box.subjects("나간 편지")).length]).toEqual([1, copies]);
  });
});
