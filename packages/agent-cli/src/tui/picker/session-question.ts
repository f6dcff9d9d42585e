export { sessionQuestion } from "@haru/agent-sdk";
