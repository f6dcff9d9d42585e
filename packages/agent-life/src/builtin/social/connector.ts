import { askAmount } from "../../connections/questions.ts";
import { saveConnection } from "../../connections/store.ts";
import type { Connector } from "../../connections/types.ts";
import { readSocialConfig, type SocialConfig } from "./config.ts";

export const connector: Connector = {
  async connect(dialog, { haruHome }) {
    const before: SocialConfig = await readSocialConfig(haruHome).catch(() => ({}));
    dialog.say("haru keeps a record of your posts and drafts the next. It never posts, and needs no account.");
    const platform = await dialog.ask("Where do you usually post? (optional)", { initial: before.platform });
    const maxCharacters = await askAmount(dialog, "Most characters in a post there", before.maxCharacters, 100_000);
    const voice = await dialog.ask("Who reads you, and how do you like to sound? (optional)", {
      initial: before.voice,
    });
    const config = { ...(platform && { platform }), ...(maxCharacters && { maxCharacters }), ...(voice && { voice }) };
    await saveConnection(haruHome, "social", { config, secrets: {} });
    dialog.say("Try /social-log with a post's text, then /social-result, /social-lesson and /social-draft.");
  },

  async check({ haruHome }) {
    const { platform } = await readSocialConfig(haruHome);
    return [{ verdict: "ok", text: `Records and drafts posts${platform ? ` for ${platform}` : ""}. It never posts.` }];
  },
};
