import { expect, test } from "vitest";
import { movedSpan, newSpan } from "./times.ts";
import { spanText } from "./wording.ts";

const moment = { now: Date.parse("2027-03-08T16:00:00-05:00"), zone: "America/New_York", locale: "en" };
const shown = (span) => spanText(span, moment).replace(/2027-| \(\w+\)/g, "");

test.each([
  ["tomorrow 3pm", "", "03-09 15:00–16:00"],
  ["tomorrow 3pm", "4:30", "03-09 15:00–16:30"],
  ["tomorrow 9am", "5", "03-09 09:00–17:00"],
  ["tomorrow 3pm", "5 pm", "03-09 15:00–17:00"],
  ["tomorrow 3pm", "90 minutes", "03-09 15:00–16:30"],
  ["tomorrow 3pm", "for 2h", "03-09 15:00–17:00"],
  ["내일 오후 3시", "1시간 반", "03-09 15:00–16:30"],
  ["내일 오후 3시", "30분", "03-09 15:00–15:30"],
  ["내일 오후 3시", "5시 30분까지", "03-09 15:00–17:30"],
  ["friday 11pm", "1am", "03-12 23:00 – 03-13 01:00"],
  ["tomorrow 9am", "tomorrow 11am", "03-09 09:00–11:00"],
  ["friday", "", "03-12 all day"],
  ["friday", "3 days", "03-12 – 03-14 all day"],
  ["March 19", "Sunday", "03-19 – 03-21 all day"],
])("%j until %j is %s", (when, end, expected) => {
  expect(shown(newSpan(when, end, moment))).toBe(expected);
});

test.each([
  ["tomorrow 3pm", "2pm", "does not fit"],
  ["friday", "3pm", "does not fit"],
  ["friday", "tomorrow", "does not fit"],
  ["every monday 9am", "", "as one time"],
  ["2027-03-14 02:30", "", "The clocks skip"],
])("%j until %j is refused", (when, end, cause) => {
  expect(() => newSpan(when, end, moment)).toThrow(cause);
});

test.each([
  ["friday 9am", "30 minutes", "2pm", "03-12 14:00–14:30"],
  ["friday 9am", "30 minutes", "오전 8시", "03-12 08:00–08:30"],
  ["friday 9am", "30 minutes", "March 15", "03-15 09:00–09:30"],
  ["friday", "3 days", "March 15", "03-15 – 03-17 all day"],
  ["friday", "", "3pm", "03-12 15:00–16:00"],
  ["April 6 9am", "", "thursday", "04-08 09:00–10:00"],
  ["April 6 9am", "", "monday", "04-05 09:00–10:00"],
  ["April 6 9am", "", "sunday", "04-11 09:00–10:00"],
  ["April 6 9am", "", "일요일 오후 3시", "04-11 15:00–16:00"],
  ["April 6 9am", "", "this thursday", "03-11 09:00–10:00"],
  ["April 6 9am", "", "tomorrow", "03-09 09:00–10:00"],
  ["friday 9am", "", "monday", "03-15 09:00–10:00"],
  ["friday 9am", "", "monday 6pm", "03-08 18:00–19:00"],
])("%j for %j, moved to %j, is %s", (when, end, to, expected) => {
  expect(shown(movedSpan(newSpan(when, end, moment), to, "", moment))).toBe(expected);
});
