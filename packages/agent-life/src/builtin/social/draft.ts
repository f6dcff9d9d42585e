import { counted, headOf, type JsonObject } from "@haru/agent-sdk";
import type { Handler } from "../../programs/types.ts";
import { textArgument } from "../arguments.ts";
import { dateOf } from "../log-book.ts";
import { type Book, type Note, ofKind, resultsOf, withBook } from "./records.ts";

const MOST = { recent: 10, related: 5, results: 3, lessons: 30, characters: 1000 };

export const draft: Handler = withBook(async (book, args) => {
  const { ctx, notes, config, say } = book;
  const [topic, platform] = [textArgument(args.topic), config.platform];
  const posts = await examplesFor(book, topic, platform);
  const lessons = ofKind(notes, "lesson").slice(0, MOST.lessons);
  if (!topic && posts.length === 0) {
    throw new Error(say("No posts are recorded yet, so give a topic.", "기록한 글이 아직 없으니 주제를 알려 주세요."));
  }
  const limit = config.maxCharacters;
  const request = {
    topic,
    platform,
    maxCharacters: limit,
    voice: config.voice,
    posts: posts.map((post) => exampleOf(post, notes)),
    lessons: lessons.map(excerpt),
  };
  const write = async (more: JsonObject = {}): Promise<string> =>
    String((await ctx.ai.run("draft", JSON.stringify({ ...request, ...more }))).text).trim();
  const isLong = (text: string): boolean => limit !== undefined && lengthOf(text) > limit;
  const first = await write();
  const text = isLong(first) ? await write({ tooLong: first }).catch(() => first) : first;
  if (!text) throw new Error(say("The model wrote nothing.", "모델이 아무것도 쓰지 않았습니다."));

  const length = lengthOf(text);
  const over = isLong(text) ? say(`, over the limit of ${limit}`, `, 제한 ${limit}자 초과`) : "";
  const footer = say(
    `Draft, not posted. ${length} characters${over}. From ${counted(posts.length, "post")} and ${counted(lessons.length, "lesson")}.`,
    `초안이며 게시하지 않았습니다. ${length}자${over}. 글 ${posts.length}개와 교훈 ${lessons.length}개를 참고했습니다.`,
  );
  return { summary: `${text}\n\n${footer}`, data: { text } };
});

/** The latest posts, those of the platform first, and older ones on the topic. */
async function examplesFor({ log, notes }: Book, topic: string, platform: string | undefined): Promise<Note[]> {
  const rank = (post: Note): number => (post.platform?.toLowerCase() === platform?.toLowerCase() ? 0 : 1);
  const posts = ofKind(notes, "post").sort((a, b) => rank(a) - rank(b));
  const older = posts.slice(MOST.recent);
  const related = (await log.search(topic, 50)).flatMap(({ id }) => older.find((post) => post.id === id) ?? []);
  return [...posts.slice(0, MOST.recent), ...related.slice(0, MOST.related)];
}

function exampleOf(post: Note, notes: Note[]): JsonObject {
  const results = resultsOf(notes, post).slice(0, MOST.results).map(excerpt);
  return { day: dateOf(post), platform: post.platform ?? null, text: excerpt(post), results };
}

function excerpt({ content }: Note): string {
  return headOf(content, MOST.characters);
}

function lengthOf(text: string): number {
  return [...new Intl.Segmenter().segment(text)].length;
}
