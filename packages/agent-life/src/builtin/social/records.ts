import type { Json, JsonObject } from "@haru/agent-sdk";
import { shorten } from "@haru/agent-sdk";
import * as z from "zod";
import type { Moment } from "../../dates/calendar.ts";
import { type Say, sayIn } from "../../locale.ts";
import type { History } from "../../programs/history.ts";
import type { Handler, SkillContext, SkillResult } from "../../programs/types.ts";
import { momentOf, textArgument } from "../arguments.ts";
import { holding } from "../items.ts";
import { dateOf, entryNamed, timeFor, withLog } from "../log-book.ts";
import { readSocialConfig, type SocialConfig } from "./config.ts";

const MAX_TEXT = 10_000;
const MAX_LISTED = 10;
const GLIMPSE = 100;

const schema = z.object({
  kind: z.enum(["post", "result", "lesson"]),
  platform: z.string().optional(),
  /** The post that a result is of. */
  post: z.number().optional(),
});

export type Note = z.infer<typeof schema> & { id: number; time: string; content: string };

/** What each of the social skills works with. */
export interface Book {
  ctx: SkillContext;
  log: History;
  /** Newest first. */
  notes: Note[];
  config: SocialConfig;
  moment: Moment;
  say: Say;
}

export function withBook(work: (book: Book, args: JsonObject) => Promise<SkillResult>): Handler {
  return (ctx, input, { haruHome }) =>
    withLog(haruHome, "social", async (log) => {
      const notes = (await log.list({})).flatMap(({ meta, ...row }) => {
        const { data } = schema.safeParse(meta);
        return data ? { ...data, ...row } : [];
      });
      const moment = momentOf(ctx, input);
      return work(
        { ctx, log, notes, config: await readSocialConfig(haruHome), moment, say: sayIn(moment.locale) },
        input.args,
      );
    });
}

export function ofKind(notes: Note[], kind: Note["kind"]): Note[] {
  return notes.filter((note) => note.kind === kind);
}

export function resultsOf(notes: Note[], { id }: Note): Note[] {
  return notes.filter(({ post }) => post === id);
}

export const addPost: Handler = withBook(async (book, args) => {
  const platform = textArgument(args.platform) || book.config.platform;
  const note = await add(book, { kind: "post", platform }, args.text, textArgument(args.when));
  return said(note, book.say("Recorded, not posted:", "기록함(게시하지 않음):"));
});

export const addResult: Handler = withBook(async (book, args) => {
  const { notes, say } = book;
  const posts = ofKind(notes, "post");
  const [latest] = posts;
  if (!latest)
    throw new Error(say("Record the post first, with /social-log.", "/social-log로 글을 먼저 기록해 주세요."));
  const name = textArgument(args.post);
  const post = name ? entryNamed(posts, name, ({ content }) => content, say) : latest;
  const note = await add(book, { kind: "result", post: post.id }, args.text);
  return {
    ...said(note, ""),
    summary: `${say("Recorded", "기록함:")} ${lineOf(note)}\n${say("For", "대상 글:")} ${lineOf(post)}`,
  };
});

export const addLesson: Handler = withBook(async (book, args) =>
  said(await add(book, { kind: "lesson" }, args.text), book.say("Recorded the lesson", "교훈을 기록함:")),
);

export const removeNote: Handler = withBook(async ({ log, notes, say }, args) => {
  const note = entryNamed(notes, textArgument(args.entry), ({ content }) => content, say);
  const results = resultsOf(notes, note);
  for (const { id } of [...results, note]) await log.remove(id);
  return said(
    note,
    results.length > 0 ? say("Removed, with its results:", "반응과 함께 삭제함:") : say("Removed", "삭제함:"),
  );
});

export const listNotes: Handler = withBook(async ({ notes, say }, args) => {
  const query = textArgument(args.query);
  const found = holding(
    notes.map((note) => ({ ...note, text: `${note.content} ${note.platform ?? ""}` })),
    query,
  );
  const posts = ofKind(notes, "post").filter(({ id }) => found.some((note) => note.id === id || note.post === id));
  const lessons = ofKind(found, "lesson");
  const section = (heading: string, all: Note[]): string[] => {
    const lines = all.slice(0, MAX_LISTED).flatMap((note) => [
      lineOf(note),
      ...resultsOf(notes, note)
        .slice(0, 3)
        .map((result) => `  ↳ ${lineOf(result)}`),
    ]);
    const left = all.length - MAX_LISTED;
    return all.length === 0
      ? []
      : [heading, ...lines, ...(left > 0 ? [say(`… and ${left} more`, `… 외 ${left}개`)] : [])];
  };
  const lines = [...section(say("Posts", "글"), posts), ...section(say("Lessons", "교훈"), lessons)];
  const none = query
    ? say(`Nothing holds "${query}".`, `"${query}"에 맞는 기록이 없습니다.`)
    : say("No posts are recorded.", "기록한 글이 없습니다.");
  return { summary: lines.join("\n") || none, data: { posts: posts.length, lessons: lessons.length } };
});

async function add(
  { log, moment, say }: Book,
  meta: z.infer<typeof schema>,
  text: Json | undefined,
  when = "",
): Promise<Note> {
  const content = textArgument(text);
  if (!content || content.length > MAX_TEXT) {
    throw new Error(
      say(`The text must have 1 to ${MAX_TEXT} characters.`, `내용은 1자 이상 ${MAX_TEXT}자 이하여야 합니다.`),
    );
  }
  const { id, time } = await log.append({ time: timeFor(when, moment), meta, content });
  return { ...meta, id, time, content };
}

function said(note: Note, verb: string): SkillResult {
  return { summary: `${verb} ${lineOf(note)}`, data: { number: note.id } };
}

function lineOf(note: Note): string {
  const text = note.content.replace(/\s+/g, " ");
  const about = [dateOf(note), note.platform].filter(Boolean).join(", ");
  return `#${note.id} ${shorten(text, GLIMPSE)} (${about})`;
}
