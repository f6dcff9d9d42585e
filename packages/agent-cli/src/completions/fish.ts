import type { Flag, Menu } from "./menus.ts";

export function fishScript(menus: Menu[]): string {
  const steps = menus
    .slice(1)
    .map(({ path, spellings }) => `      case ${spellings.map(quoted).join(" ")}\n        set at ${quoted(path)}`);
  const rules = menus.flatMap(({ path, words, flags }) => [
    ...words.map(({ name, about }) => `-n "__haru_in '${path}' directly" -f -a ${name} -d ${quoted(about)}`),
    ...flags.map((flag) => `-n "__haru_in '${path}'" ${switchesOf(flag)} -d ${quoted(flag.about)}`),
  ]);
  return `# Made by: haru completion fish
function __haru_in --argument-names wanted directly
  set -l at haru
  for word in (commandline -opc)[2..-1]
    switch "$at $word"
${steps.join("\n")}
      case '*'
        test -z "$directly"; or return 1
        break
    end
  end
  test $at = $wanted
end

complete -c haru -e
${rules.map((rule) => `complete -c haru ${rule}`).join("\n")}
`;
}

function switchesOf({ names, values }: Flag): string {
  const switches = names.map((name) => (name.startsWith("--") ? `-l ${name.slice(2)}` : `-s ${name.slice(1)}`));
  if (values) switches.push(values.length > 0 ? `-x -a ${quoted(values.join(" "))}` : "-r");
  return switches.join(" ");
}

function quoted(text: string): string {
  return `'${text.replace(/['\\]/g, "\\$&")}'`;
}
