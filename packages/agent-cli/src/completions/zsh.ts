import { shellQuoted } from "@haru/agent-sdk";
import type { Menu, Word } from "./menus.ts";
import { stepArms, valueArms } from "./sh.ts";

/** It can be sourced, or saved as `_haru` in a folder of `fpath`. */
export function zshScript(menus: Menu[]): string {
  const list = (words: Word[]): string =>
    words.map(({ name, about }) => shellQuoted(about ? `${name}:${about}` : name)).join(" ");
  const menuArms = menus.map(({ path, words, flags }) => {
    const flagWords = flags.flatMap(({ names, about }) => names.map((name) => ({ name, about })));
    return `    ${shellQuoted(path)}) choices=(${list(words)}) flags=(${list(flagWords)}) ;;`;
  });
  return `#compdef haru
# Made by: haru completion zsh
_haru() {
  local last=$words[CURRENT-1] at=haru next
  local -a choices flags
  if (( \${words[(ie)--]} < CURRENT )); then _files; return; fi
  if [[ $PREFIX == --*=* ]]; then last=\${PREFIX%%=*}; compset -P 1 '*='; fi
  for ((next = 2; next < CURRENT; next++)); do
    case "$at $words[next]" in
${stepArms(menus)}
      *) break ;;
    esac
  done
  case "$at $last" in
${valueArms(menus, (values) => (values.length > 0 ? `compadd -- ${values.map(shellQuoted).join(" ")}` : "_files"))}
  esac
  case $at in
${menuArms.join("\n")}
  esac
  if [[ $PREFIX == -* ]]; then
    _describe flag flags
  elif ((next == CURRENT && $#choices)); then
    _describe command choices
  else
    _files
  fi
}

if [[ $funcstack[1] == _haru ]]; then _haru "$@"; else compdef _haru haru; fi
`;
}
