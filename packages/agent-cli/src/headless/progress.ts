import { type AgentEvent, describeRetry, headOf, printable, textOf } from "@haru/agent-sdk";

const MAX_LINE = 200;

export function report(line: string | undefined): void {
  // Unlike a stream, console.error survives a reader that has gone away.
  if (line !== undefined) console.error("%s", printable(line));
}

/** The line of stderr that an event is worth, if any. */
export function progressLine(event: AgentEvent): string | undefined {
  switch (event.type) {
    case "tool_start":
      return titleOf(event);
    case "tool_end": {
      const { message } = event.result;
      return message.isError ? `${titleOf(event)}: ${oneLine(textOf(message))}` : undefined;
    }
    case "retry":
      return describeRetry(event);
    case "notice":
      return event.text;
    default:
      return undefined;
  }
}

/** A call that was never reviewed has no subject. */
function titleOf({ call, subject }: AgentEvent & { type: "tool_start" | "tool_end" }): string {
  return oneLine(subject ? `${call.name}(${subject})` : call.name);
}

function oneLine(text: string): string {
  const line = headOf(text.trim().split("\n", 1)[0] ?? "", MAX_LINE);
  return line.length < text.trim().length ? `${line} …` : line;
}
