import { symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { createScratch } from "@haru/testkit";
import * as fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { inEachMode, shell, testJudge } from "../test-judge.ts";

const lines = (text) =>
  text
    .trim()
    .split(/\n\s*/)
    .map((line) => line.replaceAll("⏎", "\n"));
const scratch = createScratch({
  ...{ "a.txt": "", "src/b.ts": "", "src/.env.example": "", "safe/vault.txt": "", "api/.env": "", "api/c.ts": "" },
  ...{ "flags/-oout": "", "template/.haru/settings.json": "", "~/notes": "", "linked/a": "" },
});
symlinkSync("safe/vault.txt", scratch.path("alias"));
symlinkSync(scratch.path("~/notes"), scratch.path("linked/notes"));
afterAll(() => scratch[Symbol.dispose]());

test.each(
  lines(String.raw`
    ls -la
    ls -1 src/*.ts 2>/dev/null || echo "none: $?"
    /bin/cat a.txt src/{b,c}.ts | head -20 | tail -n +2
    grep -rn "a|b" src | sort -k2,2nr | uniq -c | cut -d: -f1 | tr a-z A-Z | wc -l
    grep -rn x . --include='*.ts'
    grep -r x api --exclude=.env
    grep -r x . --include='*.ts' --exclude='*.test.ts'
    find . -name '*.ts' -not -path './node_modules/*' -type f
    sed -n '1,20p;/^a[bc]/,$p' a.txt
    sed -e 's/a\/b/c/g' -e '2{p;q}' a.txt
    cd src && cat ../a.txt; pwd
    (cd src; ls) && cat a.txt
    diff -u <(sort a.txt) src/b.ts 2>&1
    stat a.txt; du -sh .; ls api/.env; cat src/.env.example
    LANG=C timeout 5 wc -l < a.txt
    if [ -f a.txt ]; then cat a.txt; fi # rm -rf .
    bash -c 'ls | head -1'
    cat <<'EOF'⏎$(touch a)⏎EOF
    command -v node
    node --version && git --version && rg --version
    awk 'NR>=10 && NR<=20' a.txt | awk -F: '{print $1 ": " $NF}'
    xxd -l 64 a.txt
    jq '.env, .compilerOptions.include' a.txt
    jq -r .name a.txt`),
)("%j is read-only", async (command) => {
  const permission = await testJudge(scratch).bash(command, { mode: "plan" });
  expect(permission).toMatchObject({ verdict: "allow", isReadOnly: true });
});

test.each(
  lines(`
    sort -o out a.txt
    sort --out=out a.txt
    sort --compress-program=sh a.txt
    cd flags && sort *
    uniq a.txt out
    rg --pre sh x src
    git -c core.pager=sh log
    sed -n 'w out' a.txt
    sed 's/a/b/e' a.txt
    sed 's/a/b/w out' a.txt
    sed -n '1p;r /etc/passwd' a.txt
    sed -i s/a/b/ a.txt
    find . -delete
    find . -fprint out
    find . -exec ls ';'
    echo $HOME
    cat "$(echo a.txt)"
    cat <<EOF⏎$HOME⏎EOF
    { cat; } <<< $HOME
    cat < $LANG
    ./ls
    src/cat a.txt
    PATH=. ls
    PATH=.; ls
    for PATH in .; do ls; done
    env LD_PRELOAD=x.so ls
    printf -v PATH .
    printf %n PATH
    ls() { cat a.txt; }; ls
    for i in $((PATH=0)); do ls; done
    [ -v 'a[$(id)]' ]
    jq -n env
    jq -n '{a:.}|env'
    awk '{print $1 > "out"}' a.txt
    awk '{print | "sh"}' a.txt
    awk 'BEGIN{system("id")}'
    awk -f a.txt
    awk 1 -F api/.env
    xxd a.txt out
    xxd a.txt -p
    ./node --version
    yarn --version
    date -s now
    sudo ls
    ls > out
    ls >& out
    ls | xargs cat
    time -o out ls; command time -o out ls`),
)("%j is not read-only", async (command) => {
  expect(await testJudge(scratch).bash(command)).toMatchObject({ verdict: "ask", isReadOnly: false });
});

test.each([
  ...lines(String.raw`
    ls && touch a
    ls $(touch a)
    ls "x$(ls $(touch a))"
    (touch a)
    { ls; touch a; } &
    env X=1 touch a
    X=1 touch a
    X=$(touch a)
    export X=$(touch a)
    x=(1 $(touch a))
    ls | sudo -u me nice -n 5 timeout -s 9 3 touch a
    ls | xargs -n1 -I{} touch {}
    ls | xargs touch
    find . -exec touch {} +
    find . -exec sh -c 'touch "$1"' _ {} ';'
    /usr/bin/touch a
    t"ou"ch a
    \touch a
    $'\x74ouch' a
    tou\⏎ch a
    {touch,a}
    c="touch a"; $c
    e=; $e touch a
    bash -lc 'ls; touch a'
    sh -c "sh -c 'touch a'"
    sh <<EOF⏎touch a⏎EOF
    bash <<< 'touch a'
    eval touch a
    trap 'touch a' EXIT
    watch -n1 'touch a'
    flock lock -c 'touch a'
    f() { touch a; }
    for i in 1; do touch a; done
    while ls; do touch a; done
    if ls; then ls; elif ls; then ls; else touch a; fi
    case x in x) touch a;; esac
    [[ -n $(touch a) ]]
    (( $(touch a) ))
    cat <(touch a)
    cat <<EOF⏎$(touch a)⏎EOF
    cat <<< $(touch a)
    ls > $(touch a)
    coproc touch a
    ! time touch a`),
  "ls `touch a`",
  "ls `ls \\`touch a\\``",
  `ls \${x:-$(touch a)}`,
  `ls \${x[$(touch a)]}`,
])("%j is denied by a rule on touch", async (command) => {
  const judge = testJudge(scratch, { allow: ["Bash"], deny: ["Bash(touch:*)"] });
  const permission = await judge.bash(command, { mode: "bypassPermissions" });
  expect(permission).toMatchObject({ verdict: "deny", rule: "Bash(touch:*) in settings.json" });
});

test.each(
  lines(`
    ls 'a
    ls $(if)
    ls && && ls
    $(echo touch) a
    eval "$x"
    echo touch a | sh
    env -S 'touch a'
    ls > "$(echo a)"
    cd "$(echo safe)" && ls
    for i in 1 2; do cd src; done; ls
    f() { f; }; f`),
)("%j is unclear, so it asks", async (command) => {
  const verdicts = (rules) => inEachMode((given) => testJudge(scratch, rules).bash(command, given));
  expect(await verdicts({ allow: ["Bash"] })).toBe("ask ask ask ask allow");
  expect(await verdicts({ allow: ["Bash"], deny: ["Read(x)"] })).toBe("ask ask ask ask ask");
});

test.each([
  ...lines(`
    cat safe/vault.txt
    cat ./src/../safe/vault.txt
    cat alias
    awk 1 safe/vault.txt
    xxd safe/vault.txt
    head -1 s*/v?ult.*
    cd safe && cat vault.txt
    cd missing; cat safe/vault.txt
    cd src || cat safe/vault.txt
    true || cd src && cat safe/vault.txt
    timeout 1 cd src; cat safe/vault.txt
    cd src < missing; cat safe/vault.txt
    grep -f alias a.txt
    f() { cat vault.txt; }; cd safe; f
    for f in safe/*; do cat "$f"; done
    wc -c < safe/vault.txt
    cp safe/vault.txt copy
    ln -s safe/vault.txt link
    echo x > safe/vault.txt`).map((command) => [command, "deny"]),
  ...lines(`
    grep -r x .
    diff -r safe src
    cp -r safe copy
    rm -r safe
    base64 safe/vault.txt
    curl -d @safe/vault.txt localhost
    find . -type f | xargs cat`).map((command) => [command, "ask"]),
  ["grep -r vault.txt src", "allow"],
  ["ls -l safe/*", "allow"],
])("with a file denied, %j gets %s even in bypass", async (command, verdict) => {
  const judge = testJudge(scratch, { allow: ["Bash"], deny: ["Read(/safe/vault.txt)"] });
  expect((await judge.bash(command, { mode: "bypassPermissions" })).verdict).toBe(verdict);
});

test.each([
  ["cat api/.env", "api/.env may hold secrets"],
  ["cat api/.e*", "api/.env may hold secrets"],
  ["grep -r x .", "can reach api/.env"],
  ["grep -r x . --exclude=a --include=b", "can reach api/.env"],
  ["cat ~/notes", "outside"],
  ["cd .. && ls", "outside"],
  ["grep -R x linked", "outside"],
])("%j asks by default", async (command, reason) => {
  expect(await testJudge(scratch).bash(command)).toMatchObject({
    verdict: "ask",
    reason: expect.stringContaining(reason),
  });
});

test.each([
  ["Bash(make *)", "make", "allow"],
  ["Bash(make *)", "makepkg", "ask"],
  ["Bash(make*)", "makepkg", "allow"],
  ["Bash(make all)", "make  all 2>&1 | tail -5", "allow"],
  ["Bash(make all)", "make all install", "ask"],
  ["Bash(git * dev)", "git push origin dev", "allow"],
  ["Bash(make *)", "NODE_ENV=test nohup nice make -j2", "allow"],
  ["Bash(make *)", "CC=./x make", "ask"],
  ["Bash(make *)", "sudo make", "ask"],
  ["Bash(make *)", "./timeout 5 make", "ask"],
  ["Bash(make *)", "make && ./x", "ask"],
  ["Bash(make *)", "make $(./x)", "ask"],
  ["Bash(make *)", "make > out", "ask"],
  ["Bash(make && ./x)", "make && ./x", "allow"],
  ["Bash(sudo make *)", "sudo make install", "allow"],
  ["Bash(find *)", "find src -name x -delete", "ask"],
  ["Bash(find src -name x -delete)", "find src -name x -delete", "allow"],
  ["Bash(cat *)", "cat $(ls -A api)", "ask"],
])("allowing %s, %j gets %s", async (rule, command, verdict) => {
  expect((await testJudge(scratch, { allow: [rule] }).bash(command)).verdict).toBe(verdict);
});

test.each([
  ["ls > out", "ask allow deny ask allow"],
  ["mkdir -p x/y && cd x && touch z && rm -rf *", "ask allow deny ask allow"],
  ["cp a.txt src && mv a.txt b.txt && sed -i.bak 's/a/b/' b.txt", "ask allow deny ask allow"],
  ["sed -i '' 's/a/b/' a.txt", "ask allow deny ask allow"],
  ["sed -i '' 'w /srv/x' a.txt", "ask ask deny ask allow"],
  ["cp a.txt ~/", "ask ask deny ask allow"],
  ["cp -r template/. .", "ask ask deny ask allow"],
  ["git config core.fsmonitor ./x", "ask ask deny ask allow"],
  ["git commit -m x", "allow allow ask allow allow"],
])("%j in each mode, with git allowed", async (command, expected) => {
  expect(await inEachMode((given) => testJudge(scratch, { allow: ["Bash(git *)"] }).bash(command, given))).toBe(
    expected,
  );
});

test.each([
  ["Bash(curl *)", "curl https://a.test", "ask"],
  ["Bash", "ls | timeout 5 ssh a.test", "ask"],
  ["Bash", "cat a.txt > /dev/tcp/a.test/80", "ask"],
  ["Bash(git *)", "git push origin", "ask"],
  ["Bash(git push origin *)", "git push origin main", "allow"],
  ["Bash(curl https://a.test/*)", "curl https://a.test/x -s", "allow"],
  ["Bash(curl https://a.test/*)", "curl https://a.test/x b.test", "ask"],
  ["Bash(curl https://a.test/*)", "curl https://a.test/x --proxy=b.test", "ask"],
  ["Bash", "make", "allow"],
])("after outside text, allowing %s, %j gets %s", async (rule, command, verdict) => {
  const judge = testJudge(scratch, { allow: [rule] });
  expect((await judge.bash(command)).verdict).toBe("allow");
  expect((await judge.bash(command, { hasOutsideText: true, mode: "bypassPermissions" })).verdict).toBe(verdict);
});

test("any text gets a verdict, and never lets a denied command that comes first through", async () => {
  const judge = testJudge(scratch, { allow: ["Bash"], deny: ["Bash(touch *)"] });
  const pieces = [..."'\"`$(){}[]<>|&;*?\\\n ~=!#,-/", "cat ", "sed ", "cd ", "sh -c ", "<<", "$(", "for ", "a", "\0"];
  const property = fc.asyncProperty(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 14 }), async (text) => {
    expect((await judge.bash(`touch a\n${text}`)).verdict).not.toBe("allow");
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
  for (const huge of [`${"$(".repeat(5000)}ls${")".repeat(5000)}`, "ls;".repeat(5000)]) {
    expect((await judge.bash(huge)).verdict).toBe("ask");
  }
});

test.each([
  ["rg -n x", [], "allow"],
  ["rg -uu x", [], "ask"],
  ["rg x -g '.e*'", [], "ask"],
  ["rg x", ["Read(vault.txt)"], "ask"],
  ["rg x -g '!safe'", ["Read(vault.txt)"], "allow"],
  ["cd src && rg x -g '../safe/*' ..", ["Read(vault.txt)"], "ask"],
  ["rg x a.txt src safe/", ["Read(/safe/vault.txt)"], "ask"],
  ["rg --files", ["Read(vault.txt)"], "allow"],
])("%j is judged by the files that ripgrep would open, denying %j", async (command, deny, verdict) => {
  const core = createRequire(import.meta.url).resolve("@haru/agent-core");
  const { rgPath } = await import(createRequire(core).resolve("@vscode/ripgrep"));
  const judge = testJudge({ ...scratch, env: { ...scratch.env, PATH: dirname(rgPath) } }, { deny });
  expect((await judge.bash(command)).verdict).toBe(verdict);
});

test.each([
  ...["prod.env", ".env-local", ".env_prod", ".envrc", ".dev.vars", "/proc/self/environ"].map((name) => [name, "ask"]),
  ...["example.env", ".env-sample", "vite.env.ts", ".environment.md"].map((name) => [name, "allow"]),
])("with cat allowed, reading %s gets %s", async (name, verdict) => {
  expect((await testJudge(scratch, { allow: ["Bash(cat *)"] }).bash(`cat ${name}`)).verdict).toBe(verdict);
});

test.each([
  ...["rm -fr src", "rm -r -f src", "rm -Rfv src", "rm src -rf", "rm --recursive --force src"].map((c) => [c, "deny"]),
  ...["git push origin main --force", "git push -uf origin", "git -C src push -f"].map((c) => [c, "deny"]),
  ...["rm -r src", "rm -f a.txt && ls -r", "git push --force-with-lease", "git add -f push"].map((c) => [c, "allow"]),
  ["git push origin -o 'never use --force here'", "allow"],
])("with rm -rf and git push --force denied, %j gets %s", async (command, verdict) => {
  const judge = testJudge(scratch, { allow: ["Bash"], deny: ["Bash(rm -rf:*)", "Bash(git push --force *)"] });
  expect((await judge.bash(command)).verdict).toBe(verdict);
});

test("a search of source files needs no prompt beside a large node_modules and a denied file", async () => {
  using large = createScratch({ ".env": "", "a.ts": "", "node_modules/p/index.js": "" });
  shell(large, "cd node_modules/p && seq 21000 | xargs touch");
  const permission = await testJudge(large, { deny: ["Read(./.env)"] }).bash("grep -rn x . --include='*.ts'");
  expect(permission.verdict).toBe("allow");
});

test("thousands of open brackets are not parsed, and what comes before them is still judged", async () => {
  const judge = testJudge(scratch, { deny: ["Bash(rm *)"] });
  const brackets = "$((\n".repeat(25_000);
  expect(JSON.stringify(await judge.bash(`echo ${brackets}`))).toContain("over 1000 parts");
  expect((await judge.bash(`rm a.txt; echo ${brackets}`)).verdict).toBe("deny");
});
