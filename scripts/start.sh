#!/bin/sh
# Builds haru and runs it in the folder where the user typed the command, not in this one.
set -e
root=$PWD
bun scripts/build.ts
cd "${INIT_CWD:-$root}"
exec "$root/dist/haru" "$@"
