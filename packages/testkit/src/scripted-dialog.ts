/** Stands for the user of `haru connect`. */
export interface ScriptedDialog {
  /** Everything said and asked, in order. */
  said: string[];
  /** The questions whose answers a terminal would hide. */
  secretQuestions: string[];
  /** The answers that were not asked for. */
  left: ScriptedAnswer[];
  say(text: string): void;
  ask(question: string, options?: { isSecret?: boolean; initial?: string; signal?: AbortSignal }): Promise<string>;
  choose<Choice extends string>(question: string, choices: readonly Choice[]): Promise<Choice>;
  confirm(question: string): Promise<boolean>;
}

/** A function is given what has been said so far. If it never settles, only the question's signal ends the wait. */
export type ScriptedAnswer = string | boolean | ((said: string) => string | Promise<string>);

/** Answers in order. A question past the last answer throws, as when the user backs out. */
export function scriptedDialog(answers: ScriptedAnswer[]): ScriptedDialog {
  const [said, secretQuestions, left]: [string[], string[], ScriptedAnswer[]] = [[], [], [...answers]];
  async function next(question: string, signal?: AbortSignal): Promise<string> {
    said.push(question);
    signal?.throwIfAborted();
    const answer = left.shift();
    if (answer === undefined) throw new Error(`No answer is left for: ${question}\nSo far:\n${said.join("\n")}`);
    if (typeof answer !== "function") return String(answer);
    const aborted = new Promise<never>((_, fail) => signal?.addEventListener("abort", () => fail(signal.reason)));
    return Promise.race([answer(said.join("\n")), aborted]);
  }
  return {
    said,
    secretQuestions,
    left,
    say: (text) => void said.push(text),
    async ask(question, { isSecret, initial = "", signal } = {}) {
      if (isSecret) secretQuestions.push(question);
      return (await next(question, signal)).trim() || initial;
    },
    async choose(question, choices) {
      const answer = await next(question);
      const choice = choices.find((each) => each.toLowerCase() === answer.toLowerCase());
      if (choice === undefined) throw new Error(`${answer} is not one of ${choices.join(", ")}: ${question}`);
      return choice;
    },
    confirm: async (question) => /^(y|yes|true)$/i.test(await next(question)),
  };
}
