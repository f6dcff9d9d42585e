import { ConfigError } from "@haru/agent-core";
import { createScratch, FUZZ_TIMEOUT, fuzz } from "@haru/testkit";
import { afterAll, expect, test } from "vitest";
import { testJudge } from "./test-judge.ts";

const scratch = createScratch({ "a.txt": "", "src/b.ts": "", ".env": "", [`src/${"a".repeat(60)}`]: "" });
afterAll(() => scratch[Symbol.dispose]());
const VERDICT = /^(allow|ask|deny)$/;

test("any rule is refused, or judges calls", { timeout: FUZZ_TIMEOUT }, async () => {
  const samples = [
    ...["Bash(git commit:*)", "Bash(npm run * --watch *)", "Bash(echo \\(a\\*\\))", "Read(./src/**/*.[jt]s)"],
    ...["Edit(~/notes/**)", "Read(//etc/[!a-z]?)", "WebFetch(domain:*.example.com)", "mcp__db__*", "Agent(model:op*)"],
  ];
  const words = [..."*?[]()\\/!^-:{},.~ ", "**/", "*a", "[z-a]", "[[:alpha:]]", "../", "domain:", "__", "\\u{"];
  const read = async (rule, dice) => {
    const judge = testJudge(scratch, { [dice.pick(["allow", "ask", "deny"])]: [rule] });
    const long = "a".repeat(60);
    const input = { url: `https://${long}.example.com/`, model: long };
    const permissions = [
      await judge.bash(`npm run ${long} && cat src/*`),
      await judge.file(dice.pick(["Read", "Edit"]), `src/${"a/".repeat(20)}${long}`),
      await judge.call({ name: dice.pick(["WebFetch", "Agent", "mcp__db__query"]), tier: "write" }, { input }),
    ];
    for (const { verdict } of permissions) expect(verdict).toMatch(VERDICT);
  };
  const isRefusal = (error) => error instanceof ConfigError;
  expect(await fuzz({ samples, words, runs: 100, isRefusal, read })).toBeGreaterThan(20);
});

test("any command is judged", { timeout: FUZZ_TIMEOUT }, async () => {
  const samples = [
    "cd src && grep -rn 'a|b' . --include='*.ts' | sort -k2,2nr | head -5 2>/dev/null",
    'for f in src/{a,b}*.[jt]s; do sed -n -e "1,5p;/x/{s/a/b/g}" "$f"; done',
    "git -C src log --oneline -- '*.ts' || (env A=1 timeout 5 xargs -I{} rm -rf ./{})",
    "cat <<EOF > out.txt\n$(date) `pwd` $((1 + 2)) $HOME\nEOF",
    "find . -name '*.ts' -exec bash -c 'wc -l \"$0\"' {} \\; ; rg -g '!x' y ~/a ../b",
    "if [[ -f a.txt ]]; then cp a.txt $'b\\x41'; else curl -d @a.txt http://localhost:1/a; fi &",
    "f() { case $1 in a) mv a.txt src;; esac; }; diff <(ls) <(awk '{print $1}' a.txt) | tee -a log",
  ];
  const words = [..."\"'`\\(){}[]*?;|&<>#=~, /", "$(", "${", "$((", "<<", "&&", "{a,b}", "{1..9}", "*a", "**/", "../"];
  words.push("eval ", "sudo ", "env ", "bash -c ", "cd src;", " -e ", " a.txt", "if ", "\n");
  const judge = testJudge(scratch, { allow: ["Bash(git * --oneline *)"], deny: ["Bash(rm * -rf *)", "Read(**/.env)"] });
  const read = async (command, dice) => {
    const { verdict } = await judge.bash(command, { mode: dice.pick(["default", "acceptEdits", "bypassPermissions"]) });
    expect(verdict).toMatch(VERDICT);
  };
  await fuzz({ samples, words, runs: 100, read });
});
