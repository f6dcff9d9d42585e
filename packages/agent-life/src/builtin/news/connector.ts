import type { Connector, Finding } from "../../connections/types.ts";
import { sayIn } from "../../locale.ts";
import { findingsOf } from "../accounts.ts";
import { fetchFeed, isDue, takeIn } from "./poll.ts";
import { addressOf, memoryOf, readFeeds, stateFile } from "./state.ts";
import { subscribe } from "./subscribe.ts";

export const connector: Connector = {
  async connect(dialog, { haruHome }, account, signal) {
    dialog.say(
      "Paste the address of an RSS or Atom feed, or of a site that has one. A private one is kept with your secrets.",
    );
    const wanted = { address: await dialog.ask("Address", { isSecret: true }), name: account, mayReplace: true };
    const { name, title } = await subscribe(haruHome, wanted, sayIn("en"), signal);
    dialog.say(
      `Added ${name}: ${title}\nAsk for "my news", or run /news. For another feed, run haru connect news again.`,
    );
  },

  async check({ haruHome }, signal) {
    const [say, state] = [sayIn("en"), await stateFile(haruHome).read()];
    return findingsOf(await readFeeds(haruHome), async (feed): Promise<Finding> => {
      const [address, memory] = [addressOf(feed, say), memoryOf(state, feed)];
      // A check is no reason to ask a site sooner than it wants.
      if (!isDue(memory)) {
        const { problem } = memory;
        return problem ? { verdict: "failed", text: problem } : { verdict: "ok", text: "It answered the last poll." };
      }
      await takeIn(await fetchFeed(address, signal, memory), address, memory, say);
      return { verdict: "ok", text: "It answers." };
    });
  },
};
