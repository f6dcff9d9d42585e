import * as z from "zod";
import { oneLine } from "../../text/lines.ts";

export const threadSchema = z.object({
  id: z.string(),
  repository: z.string(),
  reason: z.string(),
  title: z.string(),
  /** Of the issue, pull request or discussion. */
  issue: z.string().optional(),
  /** A web address. */
  url: z.string(),
  updatedAt: z.number(),
});

export type Thread = z.infer<typeof threadSchema>;

/** A thread as GitHub sends it. */
export const sentThread = z.object({
  id: z.string().regex(/^\w+$/),
  unread: z.boolean(),
  reason: z.string(),
  updated_at: z.iso.datetime({ offset: true }),
  subject: z.object({ title: z.string().nullish(), type: z.string(), url: z.string().nullish() }),
  repository: z.object({
    full_name: z.string().regex(/^[\w.-]+\/[\w.-]+$/),
    html_url: z.url({ protocol: /^https?$/ }),
  }),
});

export type SentThread = z.infer<typeof sentThread>;

const PAGES: Record<string, string> = {
  issues: "issues",
  pulls: "pull",
  discussions: "discussions",
  commits: "commit",
};

/** For a subject with no address, or with one that has no page of the same number. */
const LISTS = new Map([
  ["CheckSuite", "/actions"],
  ["WorkflowRun", "/actions"],
  ["Discussion", "/discussions"],
  ["Release", "/releases"],
  ["RepositoryInvitation", "/invitations"],
  ["RepositoryAdvisory", "/security/advisories"],
  ["RepositoryVulnerabilityAlert", "/security/dependabot"],
  ["RepositoryDependabotAlertsThread", "/security/dependabot"],
]);

export function threadOf({ id, reason, updated_at, subject, repository }: SentThread): Thread {
  const [, kind, name] =
    /\/repos\/[^/]+\/[^/]+\/(issues|pulls|discussions|commits)\/(\w+)$/.exec(subject.url ?? "") ?? [];
  return {
    id,
    repository: repository.full_name,
    reason: oneLine(reason, 40),
    title: oneLine(subject.title || subject.type, 200),
    issue: kind === "commits" ? undefined : name,
    url: repository.html_url + (kind ? `/${PAGES[kind]}/${name}` : (LISTS.get(subject.type) ?? "")),
    updatedAt: Date.parse(updated_at),
  };
}

/** `owner/name`, or the name alone. */
export function isIn({ repository }: Thread, name: string): boolean {
  return [repository, repository.replace(/.*\//, "")].some((each) => each.toLowerCase() === name.toLowerCase());
}
