export { printable } from "@haru/agent-sdk";
