import type { ModelInfo } from "../../model/model.ts";
import { promptTokens, type TokenCounts } from "../../model/usage.ts";
import { estimatePromptTokens, type Prompt } from "../history.ts";

/** Below what the thriftiest tokenizers make of the estimate, which is a little over half for Chinese. */
const SUSPICIOUS_SHARE = 0.45;
/** No server has a window this small, so a lower figure is a count of something else. */
const SMALLEST_WINDOW = 500;

/** A local server can drop the start of a long prompt without any error. Its token count gives that away. */
export function trimmedPromptNotice(prompt: Prompt, tokens: TokenCounts, info: ModelInfo): string | undefined {
  const read = promptTokens(tokens);
  const sent = estimatePromptTokens(prompt);
  if (read < SMALLEST_WINDOW || read >= sent * SUSPICIOUS_SHARE) return undefined;
  const how =
    info.provider === "ollama"
      ? "restart it with OLLAMA_CONTEXT_LENGTH=32768 or more"
      : "--ctx-size for llama.cpp, OLLAMA_CONTEXT_LENGTH for Ollama, Context Length in LM Studio";
  return (
    `The server read only ${read.toLocaleString("en-US")} of about ${sent.toLocaleString("en-US")} tokens, ` +
    `so the model missed part of the conversation. Raise the server's context size: ${how}.`
  );
}
