import type { BuiltIn } from "../../programs/types.ts";
import { about, asked, DO, inputs, SHOW, TEXT } from "../manifest-parts.ts";

const SUBJECTS = /github|깃[허헙]/i;
const NOTICES = "(?:my )?(?:unread )?github notifications";
const NOTICES_KO = "(?:내 )?(?:github|깃허브|깃헙) ?알림";

export const SKILLS: BuiltIn[] = about(SUBJECTS, [
  {
    reach: "read",
    load: async () => (await import("./list.ts")).listNotifications,
    manifest: {
      id: "github",
      name: "GitHub",
      description_i18n: { en: "List unread GitHub notifications", ko: "읽지 않은 GitHub 알림 보기" },
      outside_text: true,
      input: inputs({ repository: TEXT }),
      invocation: {
        patterns: [
          `(?:(?:please )?(?:show|list|check)(?: me)? )?${NOTICES}`,
          `(?:do i have|are there) any (?:new )?${NOTICES}\\??`,
          `${NOTICES_KO}[을이]?(?: 좀)?(?: ?(?:${SHOW}|확인${DO}|(?:뭐 )?있어\\??))?`,
        ],
        hints: ["github notif", "on github", "깃허브", "깃헙", "github 알림"],
      },
    },
  },
  {
    reach: "outward",
    load: async () => (await import("./mark.ts")).markRead,
    manifest: {
      id: "github-read",
      name: "GitHub",
      description_i18n: { en: "Mark listed notifications read", ko: "확인한 GitHub 알림을 읽음으로 표시" },
      side_effect: true,
      outside_text: true,
      input: inputs(
        {
          which: asked(
            "Which notifications? Give their numbers, a repository, or all.",
            "어느 알림인가요? 번호, 저장소 또는 '모두'라고 알려 주세요.",
            "list numbers, owner/repo or all",
          ),
          account: TEXT,
        },
        ["which"],
      ),
      invocation: {
        patterns: [
          "(?:please )?mark github notifications? (?<which>\\d+(?:(?:, ?| and )\\d+)*) (?:as )?read",
          `${NOTICES_KO}을? (?<which>\\d+번)을? 읽음(?:으로)? ?(?:처리|표시)${DO}`,
        ],
        hints: ["notifications as read", "notifications read", "알림 읽음", "알림 모두 읽음"],
      },
    },
  },
]);
