packages:
  - packages/*
allowBuilds:
  bun: true
  "@google/genai": false
  protobufjs: false
# testkit uses the core's types, and the core's tests use testkit.
ignoreWorkspaceCycles: true
overrides:
  # So that Ink measures text as haru does. Version 8 also compiles a pattern of all emoji before the first frame.
  string-width@8: 9.0.0
