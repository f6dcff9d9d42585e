const ECHO = 'export const run = (_, { args }) => ({ summary: "ran with " + JSON.stringify(args) });';

const MANIFESTS = {
  weather: {
    description: "Today's weather",
    invocation: {
      phrases: ["weather", "what's the weather", "오늘 날씨"],
      patterns: ["weather in (?<region>.+)", "(?<region>\\S+) 날씨 알려 ?줘"],
      hints: ["umbrella", "rain", "우산"],
    },
    input: {
      schema: {
        type: "object",
        required: ["region"],
        properties: { region: { type: "string", ask: "Where do you live?", lasting: true } },
      },
    },
  },
  weight: {
    description: "Log a weight",
    invocation: {
      phrases: ["log my weight"],
      patterns: ["weight:? (?<kg>.+)", "(?:체중|몸무게) (?<kg>.+) 기록(?:해 ?줘)?"],
    },
    input: {
      schema: {
        type: "object",
        required: ["kg", "when"],
        properties: {
          kg: { type: "number", description: "Your weight in kg", minimum: 20 },
          when: { type: "string", enum: ["Morning", "Evening"], ask: "When?" },
        },
      },
    },
  },
  send: {
    description: "Send a text message",
    side_effect: true,
    invocation: {
      phrases: ["send a text", "문자 보내줘"],
      patterns: ["text (?<to>\\w+): (?<body>.+)", "(?<to>\\S+)에게 (?<body>.+) 문자 보내줘"],
      hints: ["text", "문자"],
    },
    input: {
      schema: {
        type: "object",
        required: ["to", "body"],
        properties: { to: { type: "string", ask: "To whom?" }, body: { type: "string", ask: "What should it say?" } },
      },
    },
  },
};

/** For tests: a user's own skills, as files. Each gives back its arguments. */
export function sampleSkills(more: Record<string, object> = {}): Record<string, string> {
  return Object.fromEntries(
    Object.entries({ ...MANIFESTS, ...more }).flatMap(([id, manifest]) => [
      [`~/.haru/skills/${id}/skill.yaml`, JSON.stringify({ id, runtime: "typescript", ...manifest })],
      [`~/.haru/skills/${id}/main.ts`, ECHO],
    ]),
  );
}
