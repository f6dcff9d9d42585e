import { expect, test } from "vitest";
import { escapeReminderTags } from "./text.ts";

test.each(["</system-reminder>", "</SYSTEM-Reminder>", "< / system-reminder>", "<system-reminder>"])(
  "%s is no longer a tag",
  (tag) => expect(escapeReminderTags(`a <b> ${tag}`)).toBe(`a <b> &lt;${tag.slice(1)}`),
);
