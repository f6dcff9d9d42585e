import { createScratch, runHaru, startModelServer, startTerminal, startTui } from "@haru/testkit";
import { expect, test } from "vitest";

const env = { LANG: "ko_KR.UTF-8" };
/** Three English words in a row are a phrase that was missed. */
const ENGLISH_PHRASE = /(?<![\w/])[A-Za-z][a-z]+ [a-z]{2,} [a-z]{2,}/;

async function run(terminal, command, expected) {
  terminal.type(`${command}\r`);
  const screen = await terminal.waitFor(expected);
  expect(screen).not.toMatch(ENGLISH_PHRASE);
  return screen;
}

function expectAligned(terminal, texts) {
  const columns = texts.map((text) => terminal.find(text).column);
  expect(columns).toEqual(texts.map(() => columns[0]));
}

/** A line that is measured too short is wrapped by the terminal, and pushes the rules out of place. */
function expectFits(terminal, columns) {
  const lines = terminal.screen().split("\n");
  expect(lines.filter((_, row) => terminal.isWrapped(row))).toEqual([]);
  expect(lines.filter((line) => line.startsWith("──"))).toEqual(["─".repeat(columns), "─".repeat(columns)]);
}

test.each([100, 40])("a Korean locale gives a Korean interface that lines up at %i columns", async (columns) => {
  const edit = { name: "Edit", input: { file_path: "a.ts", old_string: "1", new_string: "2" } };
  const script = [{ calls: [{ name: "Read", input: { file_path: "a.ts" } }, edit] }, { text: "Done" }];
  await using tui = await startTui(script, { columns, rows: 90, env, files: { "a.ts": "a = 1;\n" } });
  const { terminal, server } = tui;
  await terminal.waitFor("바꿀 내용이나 궁금한 점을 입력하세요");
  expectFits(terminal, columns);
  terminal.type("?");
  await terminal.waitFor("모드 전환");
  expectAligned(terminal, ["파일 첨부", "줄 바꿈", "모드 전환"]);
  terminal.type("\x7f");
  await terminal.waitFor((screen) => !screen.includes("모드 전환"));

  const approval = await run(terminal, "Back", "아니요, 의견 남기기");
  expect(approval).toContain("Read a.ts · 1줄");
  expect(approval).toContain("Edit 사용을 허용할까요? a.ts");
  expectAligned(terminal, ["예, 항상 허용", "아니요, 의견 남기기"]);
  terminal.type("\r");
  expect(await terminal.waitFor("◇ a.ts +1 −1 · 입력")).toMatch(/^Done$/m);

  await run(terminal, "/status", "추론 강도");
  expectAligned(terminal, ["auto", "default", "0% 사용"]);
  await run(terminal, "/context", "추정치입니다");
  expectAligned(terminal, ["시스템 프롬프트", "도구 스키마", "남은 공간"]);
  await run(terminal, "/doctor", "문제 0개");
  await run(terminal, "/help", "/help NAME으로");
  expect(terminal.screen()).toContain("/review [리뷰 대상]");
  expectAligned(terminal, ["권한 규칙 보기", "명령 목록 보기", "플러그인 다시"]);
  await run(terminal, "/trace", "완료했습니다");
  await run(terminal, "/cost", "캐시에서");
  expect(await run(terminal, "/agents", "추가하려면")).toMatch(/^Plan +기본 제공/m);
  expect(await run(terminal, "/config enterKey=send", "이제 enterKey")).toContain("send입니다");
  expectFits(terminal, columns);

  expect(await run(terminal, "/rewind", "esc 취소")).toMatch(/❯ 1 {2}Back +프롬프트 1/);
  await run(terminal, "", "여기부터 요약");
  await run(terminal, "", "복원됨 a.ts");
  terminal.type("\x15/exit\r");
  expect(await terminal.exited).toBe(0);
  expect(terminal.screen()).toContain("이어서 하려면: haru --resume");

  // The locale is not a wish about replies, and nothing of the interface reaches the model.
  for (const { text } of server.requests) expect(text).not.toMatch(/[가-힣]|Reply in /);
  expect(server.violations).toEqual([]);
});

test("/language switches the interface at once, and tells the model", async () => {
  await using tui = await startTui([{ text: "하나" }, { text: "two" }]);
  const { terminal, server } = tui;
  await terminal.waitFor("default mode");
  terminal.type("/language 한국어\r");
  await terminal.waitFor(/\? 단축키.*이제 언어는 한국어입니다.*기본 모드/s);
  terminal.type("one\r");
  await terminal.waitFor(/하나.*◇/s);
  terminal.type("/language en\r");
  await terminal.waitFor(/The language is now English.*default mode/s);
  terminal.type("two\r");
  await terminal.waitFor(/◇.*◇/s);
  const wishes = server.requests.map(({ text }) => text.match(/Reply in \w+/g));
  expect(wishes).toEqual([["Reply in Korean"], ["Reply in Korean", "Reply in English"]]);
  expect(server.violations).toEqual([]);
});

test("the questions before a session are in Korean", async () => {
  using scratch = createScratch({ ".haru/settings.json": JSON.stringify({ permissions: { allow: ["Bash(make)"] } }) });
  await using server = await startModelServer([]);
  await using terminal = startTerminal(scratch, [], { env: { ...server.env, ...env } });
  expect(await terminal.waitFor("예, 신뢰합니다")).toContain("폴더를 신뢰할까요?");
});

test("headless output stays English", async () => {
  using scratch = createScratch();
  await using server = await startModelServer([]);
  const { stdout } = await runHaru(scratch, ["-p", "/hooks"], { env: { ...server.env, ...env } });
  expect(stdout.trim()).toBe("There are no hooks.");
});
