#!/bin/sh
# Lints and type-checks the Python side of program skills.
set -eu
cd "$(dirname "$0")/.."
tools=$PWD/node_modules/.cache/python-tools
[ -x "$tools/bin/pip" ] || python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check ruff==0.17.8 mypy==2.5.0
cd packages/agent-life/src/programs/child/python
"$tools/bin/ruff" check --no-cache .
"$tools/bin/ruff" format --no-cache --diff .
"$tools/bin/mypy" --strict --cache-dir="$tools/mypy-cache" .
