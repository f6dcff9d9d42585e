#!/bin/sh
# What npm runs when it packs haru, or installs it from git or from a folder.
set -eu

# npm may ask several times for one install, so a build that is newer than its source is kept.
build() {
  if [ -f dist/haru ]; then
    changed=$(find packages scripts package.json pnpm-lock.yaml -name node_modules -prune -o -newer dist/haru -print)
    [ -n "$changed" ] || return 0
  fi
  # The settings of a global install or of a dry run would reach npx too. Stdout is kept for the tarball's name.
  unset npm_config_global npm_config_location npm_config_dry_run
  npx -y pnpm@12 build >&2
}

# Sets os, cpu and libc in package.json, by which npm refuses the tarball on another platform. Without `on`, removes them.
stamp() {
  node - "$@" <<'JS'
const fs = require("node:fs");
const { os, cpu, libc, ...manifest } = JSON.parse(fs.readFileSync("package.json", "utf8"));
if (process.argv[2] === "on") {
  Object.assign(manifest, { os: [process.platform], cpu: [process.arch] });
  if (process.platform === "linux") manifest.libc = [process.report.getReport().header.glibcVersionRuntime ? "glibc" : "musl"];
}
const { atime, mtime } = fs.statSync("package.json");
fs.writeFileSync("package.json", `${JSON.stringify(manifest, null, 2)}\n`);
fs.utimesSync("package.json", atime, mtime);
JS
}

case $1 in
# pnpm runs this after each install of the development tools, the one inside `build` included.
prepare) case ${npm_config_user_agent:-} in pnpm/*) ;; *) build ;; esac ;;
prepack) build; stamp on ;;
postpack) stamp off ;;
esac
