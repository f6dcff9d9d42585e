import type { BuiltIn } from "../../programs/types.ts";
import { about, asked, DO, inputs, REMOVE, SHOW, TEXT } from "../manifest-parts.ts";

const SUBJECTS = /\b(?:news|feeds?)\b|뉴스|피드/i;
const NAME = { en: "News", ko: "뉴스" };

export const SKILLS: BuiltIn[] = about(SUBJECTS, [
  {
    // It notes only what it has shown, and `again` shows that again.
    reach: "read",
    load: async () => (await import("./read.ts")).showNews,
    takeBack: async (data, haruHome, signal) => (await import("./read.ts")).takeBack(data, haruHome, signal),
    manifest: {
      id: "news",
      name_i18n: NAME,
      description_i18n: { en: "Next new items from the user's feeds", ko: "구독한 피드의 새 글 보기" },
      outside_text: true,
      timeout: "3m",
      input: inputs({
        feed: TEXT,
        limit: { type: "integer", minimum: 1, maximum: 50 },
        again: { type: "boolean", description: "repeat the last batch" },
      }),
      invocation: {
        phrases: ["news", "my news", "more news", "뉴스", "뉴스 더", "새 뉴스"],
        patterns: [
          "(?:please )?(?:show(?: me)?|check) (?:my|the|more) news",
          "what(?:'s| is) new in my (?:rss )?feeds",
          `(?:내 |새 |오늘 )?뉴스를?(?: 좀)?(?: 더)? ?${SHOW}`,
        ],
        hints: ["my news", "my feeds", "news again", "rss", "뉴스"],
      },
    },
  },
  {
    reach: "read",
    load: async () => (await import("./manage.ts")).listFeeds,
    manifest: {
      id: "news-feeds",
      name_i18n: NAME,
      description_i18n: { en: "List the feeds", ko: "구독한 피드 목록" },
      outside_text: true,
      input: inputs({}),
      invocation: {
        phrases: ["list my feeds", "list my news feeds", "내 피드 목록"],
        patterns: [`(?:내|뉴스) 피드 목록을? ?${SHOW}`],
        hints: ["which feeds", "피드 목록"],
      },
    },
  },
  {
    // It sends a request to an address that the model may have chosen.
    reach: "outward",
    load: async () => (await import("./manage.ts")).addFeed,
    manifest: {
      id: "news-add",
      name_i18n: NAME,
      description_i18n: { en: "Follow a public feed", ko: "공개 피드 구독" },
      side_effect: true,
      outside_text: true,
      input: inputs(
        {
          address: asked(
            "What is the feed's address? Add a private one with haru connect news instead.",
            "피드 주소가 무엇인가요? 비공개 주소는 haru connect news 명령으로 추가하세요.",
          ),
          name: TEXT,
        },
        ["address"],
      ),
      invocation: {
        patterns: [
          "(?:please )?(?:add|follow|subscribe to) (?:the |this )?(?:news |rss )?feed:? (?<address>https?://\\S+)",
          `(?:뉴스 )?피드 (?:추가|구독)${DO} ?:? (?<address>https?://\\S+)`,
        ],
        hints: ["to my feeds", "to my news", "피드 추가", "피드 구독"],
      },
    },
  },
  {
    // It deletes a secret that the user may have no other copy of.
    reach: "outward",
    load: async () => (await import("./manage.ts")).removeFeed,
    manifest: {
      id: "news-remove",
      name_i18n: NAME,
      description_i18n: { en: "Stop following a feed", ko: "피드 구독 해지" },
      side_effect: true,
      input: inputs({ feed: asked("Which feed? Give its name.", "어느 피드인가요? 이름을 알려 주세요.") }, ["feed"]),
      invocation: {
        patterns: [
          "(?:remove|unfollow) (?:news )?feed ?: ?(?<feed>\\S+)",
          `(?:뉴스 )?피드 ${REMOVE} ?: ?(?<feed>\\S+)`,
        ],
        hints: ["from my feeds", "from my news", "피드 삭제"],
      },
    },
  },
  {
    reach: "own-data",
    load: async () => (await import("./manage.ts")).skipWaiting,
    manifest: {
      id: "news-skip",
      name_i18n: NAME,
      description_i18n: { en: "Drop the items still waiting", ko: "밀린 뉴스 건너뛰기" },
      side_effect: true,
      input: inputs({ feed: TEXT }),
      invocation: {
        phrases: ["mark all news read", "mark all news as read", "밀린 뉴스 건너뛰기"],
        hints: ["skip the news", "밀린 뉴스"],
      },
    },
  },
]);
