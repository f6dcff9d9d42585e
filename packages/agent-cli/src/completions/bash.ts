import { shellQuoted } from "@haru/agent-sdk";
import type { Menu } from "./menus.ts";
import { stepArms, valueArms } from "./sh.ts";

/** It needs no bash-completion package, and uses nothing newer than the bash 3.2 of macOS. */
export function bashScript(menus: Menu[]): string {
  const list = (words: string[]): string => shellQuoted(words.join(" "));
  const menuArms = menus.map(({ path, words, flags }) => {
    const [names, flagNames] = [words.map(({ name }) => name), flags.flatMap(({ names }) => names)];
    return `    ${shellQuoted(path)}) words=${list(names)} flags=${list(flagNames)} ;;`;
  });
  return `# Made by: haru completion bash
_haru_offer() {
  local choice
  for choice in $1; do
    if [[ $choice == "$word"* ]]; then COMPREPLY+=("$choice"); fi
  done
}

_haru() {
  local word=$2 last=\${COMP_WORDS[COMP_CWORD-1]} at=haru next words flags
  COMPREPLY=()
  [[ " \${COMP_WORDS[*]:0:COMP_CWORD} " == *" -- "* ]] && return
  # bash splits --flag=value into three words.
  [[ $last == = ]] && last=\${COMP_WORDS[COMP_CWORD-2]}
  for ((next = 1; next < COMP_CWORD; next++)); do
    case "$at \${COMP_WORDS[next]}" in
${stepArms(menus)}
      *) break ;;
    esac
  done
  case "$at $last" in
${valueArms(menus, (values) => `_haru_offer ${list(values)}`)}
  esac
  case $at in
${menuArms.join("\n")}
  esac
  if [[ $word == -* ]]; then
    _haru_offer "$flags"
  elif ((next == COMP_CWORD)); then
    _haru_offer "$words"
  fi
}

complete -o default -F _haru haru
`;
}
