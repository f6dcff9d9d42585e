// A provider, a context source and a command. It starts on your own model, and then moves to the provider's.
import {
  type AssistantMessage,
  type Command,
  type ContextSource,
  InteractiveSession,
  NO_USAGE,
  type Provider,
  textBlock,
  textOf,
} from "@haru/agent-sdk";

/** A real one would send the request to a service, and stream its answer. */
const echo: Provider = {
  models: ["loud"],
  open: (id) => ({
    info: { provider: "echo", id, contextWindow: 100_000, maxOutput: 4000, images: false },
    async *stream({ messages }) {
      const prompt = messages.findLast((message) => message.role === "user" && message.source === "user");
      const content = [textBlock(prompt ? textOf(prompt).toUpperCase() : "")];
      const reply: AssistantMessage = { role: "assistant", model: `echo/${id}`, content, stop: "end", usage: NO_USAGE };
      yield { type: "reply", message: reply };
    },
  }),
};

const unsaid: string[] = [];

const note: Command = {
  name: "note",
  description: "Leave a note for the model",
  async run(text) {
    unsaid.push(text);
    return { text: "Noted." };
  },
};

/** Whatever it returns becomes a new message, so it gives each note once. */
const notes: ContextSource = { topic: "notes", poll: () => unsaid.splice(0).join("\n") || undefined };

const session = await InteractiveSession.create({ providers: { echo }, commands: [note], sources: [notes] });
try {
  for (const prompt of ["/note The release is on Friday.", "When is the release?", "/model echo/loud", "Thank you"]) {
    const { text, end } = await session.send(prompt);
    console.log(end.reason === "completed" ? text : end);
  }
} finally {
  await session.close();
}
