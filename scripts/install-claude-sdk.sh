#!/bin/sh
# Fetches Claude Code's own client for real-client.test.ts, which is skipped without it. It is not a dependency, and
# its optional packages, which hold Claude Code itself, are left out.
set -eu
npm install --prefix "$(dirname "$0")/../node_modules/.cache/claude-sdk" --omit=optional --omit=peer --ignore-scripts \
  --no-audit --no-fund --no-package-lock @anthropic-ai/claude-agent-sdk@0.3.358
