import {
  describeReceipt,
  type Entry,
  entriesOf,
  messageOf,
  owedReceiptsOf,
  readSession,
  receiptsOf,
  turnResult,
} from "@haru/agent-sdk";
import type { Received } from "./inbox.ts";
import { savedSession } from "./places.ts";
import { replyOf } from "./reply.ts";
import { plainReply, type Reply, type Service } from "./service.ts";
import { excerptOf } from "./talk.ts";

/** What to say of a message whose turn had begun when its process died. It goes by the timeline, and runs nothing. */
export function recoveredReply(
  service: Service,
  { text, session, firstEntry }: Pick<Received, "text" | "session" | "firstEntry">,
): Reply {
  const { say, log } = service;
  let [since, cwd]: [Entry[], string?] = [[]];
  try {
    const saved = savedSession(service, session);
    if (saved) [since, cwd] = [readSession(saved).entries.slice(firstEntry ?? 0), saved.cwd];
  } catch (error) {
    log(`a session cannot be read: ${messageOf(error)}`);
  }
  const [ending] = entriesOf(since, "turn_end");
  const entries = ending ? since.slice(0, since.indexOf(ending)) : since;
  if (ending && ending.end.reason !== "crashed") return replyOf(turnResult(entries, ending.end, 0, cwd), entries, say);

  const excerpt = excerptOf(text);
  const cutOff = say(
    `haru was cut off in the middle of “${excerpt}”, and has not run it again. Part of it may have been done. Ask what happened, or send it again.`,
    `“${excerpt}” 처리 중에 haru가 종료되었고, 다시 실행하지 않았습니다. 일부는 이미 처리되었을 수 있습니다. 어떻게 되었는지 묻거나 다시 보내 주세요.`,
  );
  const receipts = [...receiptsOf(entries), ...owedReceiptsOf(entries)].map(describeReceipt);
  return plainReply([cutOff, ...receipts].join("\n"), "crashed");
}
