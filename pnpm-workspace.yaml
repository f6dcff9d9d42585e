packages:
  - packages/*
allowBuilds:
  bun: true
  "@google/genai": false
  protobufjs: false
# testkit uses the core's types, and the core's tests use testkit.
ignoreWorkspaceCycles: true
