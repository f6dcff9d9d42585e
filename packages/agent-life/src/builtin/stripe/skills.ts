import type { BuiltIn } from "../../programs/types.ts";
import { about, inputs, SHOW } from "../manifest-parts.ts";

const SUBJECTS = /stripe|스트라이프/i;
const PERIOD = "today|yesterday|(?:this|last) (?:week|month|quarter|year)|(?:the )?(?:last|past) \\d{1,3} days";
const PERIOD_KO = "오늘|어제|(?:이번|지난|저번) ?(?:주|달|분기)|올해|작년|최근 \\d{1,3}일|\\d{1,2}월";
const SALES = "(?:my )?stripe (?:sales|revenue)";
const STRIPE_KO = "(?:stripe|스트라이프)";
const SALES_KO = `매출[을은이]?(?: 좀)?(?: ?(?:${SHOW}|얼마(?:야|지|예요)?\\??))?`;

export const SKILLS: BuiltIn[] = about(SUBJECTS, [
  {
    reach: "read",
    load: async () => (await import("./report.ts")).reportSales,
    manifest: {
      id: "stripe",
      name: "Stripe",
      description_i18n: { en: "Stripe sales, refunds and fees", ko: "Stripe 매출, 환불, 수수료 보기" },
      timeout: "10m",
      input: inputs({
        period: { type: "string", description: "today (default), last week, 2027-01-01..2027-01-31" },
      }),
      invocation: {
        patterns: [
          `(?:(?:please )?show(?: me)? )?${SALES}(?: (?:for |in )?(?<period>${PERIOD}))?`,
          `(?:what|how) (?:are|were|is|was) ${SALES} (?:for |in )?(?<period>${PERIOD})`,
          `(?:(?<period>${PERIOD_KO}) )?${STRIPE_KO} ?${SALES_KO}`,
          `${STRIPE_KO} (?<period>${PERIOD_KO}) ?${SALES_KO}`,
        ],
        hints: ["stripe", "my sales", "스트라이프", "매출"],
      },
    },
  },
]);
