// The shell side of a command. All of it must run on bash 3.2, which macOS ships.

/**
 * `watch PATTERN [GROUP]` blocks on descriptor 3, whose other end only haru holds. A line dismisses it.
 * End of input, which the kernel also delivers when haru is killed, makes it end the process group and
 * every process whose environment matches the pattern: SIGTERM, a second's grace, then SIGKILL.
 * TMOUT, which many servers export, would end the wait in the same way.
 * Zombies do not count as alive, since a container's init may be slow to collect them.
 */
const WATCH = `
marked() {
  if [ -e /proc/self/environ ]; then
    for file in $(grep -ls "$pattern" /proc/[0-9]*/environ); do file=\${file%/*}; echo "\${file##*/}"; done
  else
    ps -axEww -o pid= -o command= | awk "/$pattern/"' { print $1 }'
  fi
}
group_lives() {
  [ -e /proc/self/stat ] || { kill -0 -$group; return; }
  grep -qs "^[0-9]* (.*) [^Z] [0-9]* $group " /proc/[0-9]*/stat
}
signal() {
  pids=$(marked)
  kill -$1 \${group:+-$group} $pids
  [ -n "$pids" ] || { [ -n "$group" ] && group_lives; }
}
watch() {
  pattern=$1 group=$2 PATH=/usr/bin:/bin:$PATH LC_ALL=C
  export LC_ALL
  unset TMOUT
  trap '' HUP INT TERM
  cd /
  read -r <&3 && return
  signal TERM && for pause in 0.01 0.04 0.1 0.1 0.25 0.25 0.25; do sleep $pause; signal CONT || break; done
  for pause in 0.01 0.04 0.1 0.25; do signal KILL || break; sleep $pause; done
}
`;

/** Arguments: a pattern, and perhaps a process group. */
export const WATCH_PATTERN: string = `${WATCH} watch "$1" "$2"`;

/**
 * Argument: a token. Standard input: the command, then a NUL. As an argument, the command would be limited
 * in size, and `pkill -f` would find it in its own shell. The directory is reported twice, because the
 * command may either exit early or replace the trap. On one line, it leaves the command's line numbers true.
 * The shell may have waited long for its command, so SECONDS starts over.
 */
export const RUN: string = String.raw`
LC_ALL=C TMOUT= IFS= read -r -d '' __haru_command || exit
exec </dev/null 2>&1 47>&1
SECONDS=0 __haru_token=$1
shift
__haru_report() { builtin printf '\036%sd%s\0' "$__haru_token" "$PWD" >&47; }
trap '{ __haru_report; } 2>/dev/null' EXIT
eval "$__haru_command"
{ __haru_status=$?; set +x; __haru_report; } 2>/dev/null
exit $__haru_status
`
  .trim()
  .replaceAll("\n", "; ");

/**
 * Arguments: a pattern, the name and value of the variable that it matches, a token, and RUN.
 *
 * The watcher has a process group of its own, so haru can tell when the command's group is empty. It stays
 * in the command's session, and the kernel does not hand out a live session's id, which is also the group's.
 * The group that it signals can therefore never be a stranger's.
 *
 * `cat` gives the command a real pipe: on Linux, `> /dev/stderr` fails on the socket that spawn provides.
 * The exit code travels down that pipe too, so it arrives after all that the shell wrote.
 */
export const SUPERVISE: string = String.raw`${WATCH}
set -m
watch "$1" $$ </dev/null >/dev/null &
set +m
exec 3>&-
{
  trap : HUP INT TERM
  (export "$2=$3"; exec "$BASH" --norc -c "$5" bash "$4")
  printf '\036%sx%d\0' "$4" $?
} | { trap '' HUP INT TERM; PATH=/usr/bin:/bin:$PATH; LC_ALL=C exec cat -u; }
`;
