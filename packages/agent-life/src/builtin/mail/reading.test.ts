import { statSync } from "node:fs";
import {
  createScratch,
  lacksMailServers,
  MAIL_PASSWORD,
  type MailServers,
  scriptedDialog,
  startImapProxy,
  startMailServers,
} from "@haru/testkit";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { sayIn } from "../../locale.ts";
import { connector, PRESETS } from "./connector.ts";
import { imapOptions } from "./imap.ts";
import { smtpOptions } from "./smtp.ts";
import { connect, TestSkills } from "./test-mail.ts";

test.each([
  ["s://mail.example.com", "tls"],
  ["s://127.0.0.1:1", "tls"],
  ["://mail.example.com", "starttls"],
  ["://192.168.0.2", "starttls"],
  ["://127.0.0.1.example.com", "starttls"],
  ["://localhost.example.com", "starttls"],
  ["://127.0.0.1:1", "none"],
  ["://[::1]:1", "none"],
])("a server at %s is to be reached with %s", (rest, security) => {
  const account = {
    id: "a",
    config: { address: "a@example.com", imap: `imap${rest}`, smtp: `smtp${rest}` },
    password: "x",
  };
  const [secure, mustUpgrade] = [security === "tls", security === "starttls"];
  expect(imapOptions(account, sayIn("en"))).toMatchObject({ secure, doSTARTTLS: mustUpgrade });
  expect(smtpOptions(account)).toMatchObject({ secure, requireTLS: mustUpgrade });
});

test("every preset needs TLS", () => {
  for (const config of Object.values(PRESETS)) {
    const account = { id: "a", config: { ...config, address: "a@example.com" }, password: "x" };
    expect(imapOptions(account, sayIn("en"))).toMatchObject({ secure: true, port: 993 });
    expect(smtpOptions(account).secure || smtpOptions(account).requireTLS).toBe(true);
  }
});

describe.skipIf(lacksMailServers())("against Dovecot", () => {
  let servers: MailServers;
  beforeAll(async () => {
    servers = await startMailServers({ "내 초안": "\\Drafts", "나간 편지": "\\Sent", 전체보관함: "\\All" });
  });
  afterAll(() => servers[Symbol.asyncDispose]());

  async function setUp(mail, proxied = {}) {
    const [scratch, box, proxy] = [createScratch(), servers.account(), await startImapProxy(servers.imapPort, proxied)];
    onTestFinished(() => proxy[Symbol.asyncDispose]().then(scratch[Symbol.dispose]));
    if (mail.length > 0) await box.put(mail);
    return { scratch, box, proxy, skills: new TestSkills(scratch, { work: box }, { imap: proxy.url }) };
  }
  const subjectsIn = ({ summary }) => [...summary.matchAll(/^\w\d\w\d\d\w (.*)/gm)].map(([, subject]) => subject);

  test("a list is newest first, in the user's zone, and says what it leaves out", async () => {
    const on = (day) => new Date(`2026-03-0${day}T23:30Z`);
    const { skills, scratch } = await setUp([
      { subject: "old", date: on(1) },
      { subject: "seen", date: on(2), flags: ["\\Seen"] },
      { subject: "회의\u001b[31m\n자료", from: "김민수 <kim@example.com>", date: on(3) },
      { subject: "deleted", date: on(4), flags: ["\\Deleted"] },
    ]);
    expect((await skills.run("mail", { limit: 2 })).summary.replace(/^\w{6} /gm, "REF ")).toBe(
      "REF 회의 자료\n  김민수 <kim@example.com> · 2026-03-04 08:30 · unread\nREF seen\n  Ann <ann@example.com> · 2026-03-03 08:30\n… and 1 more",
    );
    expect(subjectsIn(await skills.run("mail", { unread: true }))).toEqual(["회의 자료", "old"]);
    expect((await skills.run("mail", { folder: "drafts" })).summary).toBe("No mail.");
    expect((await skills.run("mail", { folder: "nope" })).summary).toMatch(/no folder "nope".*내 초안/);
    expect(statSync(scratch.path("~/.haru/skills/mail/data/mail.db")).mode & 0o777).toBe(0o600);
  });

  test("a search needs every word, in any script, and its text stays text", async () => {
    const { skills, box } = await setUp([
      { subject: "견적서 요청", text: "다음 주 회의에서 봅시다", from: "kim@example.com" },
      { subject: "점심", text: "회의 끝나고" },
    ]);
    await box.put({ subject: "보낸 견적서" }, "나간 편지");
    const found = async (query) => subjectsIn(await skills.run("mail-search", { query })).sort();
    expect(await found("견적서")).toEqual(["견적서 요청", "보낸 견적서"]);
    expect(await found("회의 견적".normalize("NFD"))).toEqual(["견적서 요청"]);
    expect(await found('from:kim "다음 주" is:unread after:2020/01/01')).toEqual(["견적서 요청"]);
    expect((await skills.run("mail-search", { query: 'x" \\ ALL\r\nz DELETE INBOX {3}' })).summary).toContain(
      "No mail matches",
    );
    expect((await skills.run("mail-search", { query: "after:2026-02-30" })).summary).toContain("Cannot search for");
  });

  test("Gmail's All Mail is searched, in Gmail's own language", async () => {
    const { skills, box, proxy } = await setUp([], { isGmail: true });
    await box.put([{ subject: "견적서" }, { subject: "b", text: "견적서" }], "전체보관함");
    expect(subjectsIn(await skills.run("mail-search", { query: "subject:견적서" }))).toEqual(["견적서"]);
    expect(proxy.commands.join()).toContain("X-GM-RAW");
  });

  const legacy = (charset, hex) => {
    const word = Buffer.from(hex, "hex").toString("base64");
    const head = `Subject: =?${charset}?B?${word}?=\r\nMessage-ID: <1@x>\r\nContent-Type: text/plain; charset="${charset}"\r\n\r\n`;
    return { raw: Buffer.concat([Buffer.from(head), Buffer.from(hex, "hex")]) };
  };
  const multipart = (kind, ...parts) => ({
    headers: { "Content-Type": `multipart/${kind}; boundary=b` },
    text: `${parts.map((part) => `--b\n${part}\n`).join("")}--b--`,
  });
  const html =
    "<style>p{}</style><p>Caf&eacute; <a href='https://example.com/x'>menu</a></p><p style='display:none'>hidden</p>";
  test.each([
    ["EUC-KR", legacy("EUC-KR", "bec8b3e7"), /Subject: 안녕\n\n안녕$/],
    ["Outlook's Korean", legacy("ks_c_5601-1987", "8c63b9e6"), /Subject: 똠방\n\n똠방$/],
    ["ISO-2022-JP", legacy("ISO-2022-JP", "1b2442467c4b5c1b2842"), /Subject: 日本\n\n日本$/],
    [
      "only HTML",
      { headers: { "Content-Type": "text/html" }, text: html },
      /\n\nCafé \[menu\]\(https:\/\/example.com\/x\)$/,
    ],
    [
      "alternatives",
      multipart("alternative", "\nplain words", `Content-Type: text/html\n\n${html}`),
      /Hello\n\nplain words$/,
    ],
    ["an empty plain part", multipart("alternative", "\n ", `Content-Type: text/html\n\n${html}`), /\n\nCafé/],
    [
      "text around an attachment",
      multipart(
        "mixed",
        "\nbefore",
        `Content-Type: application/pdf\nContent-Disposition: attachment; filename*=UTF-8''%EA%B2%AC%EC%A0%81.pdf\n\n${"x".repeat(3000)}`,
        "\nafter",
      ),
      /Attached: 견적.pdf \(3 KB\)\n\nbefore\n\nafter$/,
    ],
  ])("reading %s leaves it unread", async (_, mail, expected) => {
    const { skills, box } = await setUp([mail]);
    const [ref] = (await skills.run("mail")).data.accounts[0].refs;
    expect((await skills.run("mail-read", { ref })).summary).toMatch(expected);
    expect((await box.messages())[0].flags).toEqual([]);
  });

  test("only the start of a long message is fetched", async () => {
    const { skills, proxy } = await setUp([{ text: "가나다라마\n".repeat(40_000) }]);
    const { summary } = await skills.run("mail-read", { ref: await skills.ref("Hello") });
    expect(summary).toMatch(/\[The rest is left out.\]$/);
    expect(summary.length).toBeLessThan(20_300);
    expect(proxy.commands.join().match(/BODY(?:\.PEEK)?\[.*?\](?:<.*?>)?/g)).toEqual(["BODY.PEEK[1]<0.200000>"]);
  });

  test("a reference follows its message through a renumbering and a move, and never names another", async () => {
    const twin = { headers: { "Message-ID": "<same@example.com>" } };
    const { skills, box } = await setUp([
      { ...twin, subject: "first", text: "one" },
      { ...twin, subject: "second", text: "two" },
    ]);
    const ref = await skills.ref("first");
    const read = async () => (await skills.run("mail-read", { ref })).summary;
    await box.renumber();
    expect(await read()).toMatch(/one$/);
    await box.command("CREATE Held", "CREATE Elsewhere");
    await box.move("first", "INBOX", "Held");
    expect(await read()).toMatch(/one$/);
    await box.move("first", "Held", "Elsewhere");
    expect(await read()).toContain("has been changed, moved or deleted");
    expect(await skills.ref("first", "Elsewhere")).toBe(ref);
    expect((await skills.run("mail-read", { ref: "1" })).summary).toContain("No message has the reference");
  });

  test.each(["LOGIN|AUTHENTICATE", "EXAMINE", "UID SEARCH", "UID FETCH"])(
    "a connection that drops at %s is made again",
    async (at) => {
      let drops = 1;
      const { skills } = await setUp([{}], {
        fault: (command) => (command.match(`^(?:${at})`) && drops-- > 0 ? "drop" : undefined),
      });
      expect(subjectsIn(await skills.run("mail"))).toEqual(["Hello"]);
      expect(drops).toBeLessThan(1);
    },
  );

  test.each([
    ["refuse", "The server refused the search."],
    ["drop", "Could not reach 127.0.0.1"],
  ])("a search that the server answers with %s is an error, not an empty list", async (fault, cause) => {
    const { skills } = await setUp([{}], {
      fault: (command) => (command.startsWith("UID SEARCH") ? fault : undefined),
    });
    expect(await skills.run("mail")).toMatchObject({ status: "error", summary: expect.stringContaining(cause) });
  });

  test("an account that fails is named, and the others still answer", async () => {
    const { skills, scratch, box } = await setUp([{}]);
    connect(scratch, { work: box, home: { ...servers.account(), secrets: {} } });
    expect(await skills.run("mail")).toMatchObject({
      status: "ok",
      summary: expect.stringMatching(/^\[work\]\n.* Hello\n.*\n\n\[home\]\n.*run haru connect mail home$/),
    });
    expect((await skills.run("mail", { account: "nope" })).summary).toContain("There are: work, home");
  });

  test("connect asks again for a bad answer, and saves only what works", async () => {
    using scratch = createScratch();
    const [box, home, { signal }] = [
      servers.account(),
      { haruHome: scratch.path("~/.haru"), env: {} },
      new AbortController(),
    ];
    const answers = (password) => [
      "Other",
      "nobody",
      box.address,
      "민수",
      box.config.imap,
      box.config.smtp,
      "",
      password,
    ];
    await expect(connector.connect(scriptedDialog(answers("wrong")), home, "work", signal)).rejects.toThrow(
      "IMAP: The server refused the user name or password. Nothing was saved.",
    );
    expect(await connector.check(home, signal)).toEqual([]);
    const dialog = scriptedDialog(answers(MAIL_PASSWORD));
    await connector.connect(dialog, home, "work", signal);
    expect(dialog.secretQuestions).toEqual(["Password"]);
    expect(JSON.parse(scratch.read("~/.haru/settings.json")).connections).toEqual({
      "mail/work": { ...box.config, name: "민수" },
    });
    expect(await connector.check(home, signal)).toEqual([
      { verdict: "ok", text: `work (${box.address}): IMAP and SMTP work; 0 unread.` },
    ]);
    expect(box.sent()).toEqual([]);
  });
});
