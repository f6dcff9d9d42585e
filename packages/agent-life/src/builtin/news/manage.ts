import { counted, messageOf } from "@haru/agent-sdk";
import { removeConnection } from "../../connections/store.ts";
import { sayIn } from "../../locale.ts";
import type { Kit, SkillContext, SkillInput, SkillResult } from "../../programs/types.ts";
import { accountsNamed } from "../accounts.ts";
import { textArgument } from "../arguments.ts";
import { memoryOf, nameOf, readFeeds, stateFile } from "./state.ts";

export async function listFeeds(_: SkillContext, { sources }: SkillInput, { haruHome }: Kit): Promise<SkillResult> {
  const say = sayIn(sources.locale);
  const state = await stateFile(haruHome).read();
  const feeds = (await readFeeds(haruHome)).map((feed) => memoryOf(state, feed));
  const lines = feeds.map(({ name, title, site, waiting: { length }, problem }) =>
    [`${name}: ${title}`, site !== name && site, length > 0 && say(`${length} waiting`, `${length}개 대기`), problem]
      .filter(Boolean)
      .join(" · "),
  );
  return { summary: lines.join("\n"), data: { feeds: feeds.map(({ name }) => name) } };
}

export async function addFeed(_: SkillContext, { args, sources }: SkillInput, kit: Kit): Promise<SkillResult> {
  const say = sayIn(sources.locale);
  const { subscribe } = await import("./subscribe.ts");
  const wanted = { address: textArgument(args.address), name: textArgument(args.name), isSaidPublic: true };
  const { name, title } = await subscribe(kit.haruHome, wanted, say, kit.signal).catch((error: unknown) => {
    throw new Error(`${say("Nothing was added.", "추가하지 않았습니다.")} ${messageOf(error)}`);
  });
  return { summary: say(`Added ${name}: ${title}`, `추가함: ${name} (${title})`), data: { name } };
}

export function removeFeed(_: SkillContext, { args, sources }: SkillInput, kit: Kit): Promise<SkillResult> {
  const say = sayIn(sources.locale);
  return stateFile(kit.haruHome).change(kit.signal, async (state) => {
    const feeds = await readFeeds(kit.haruHome);
    const wanted = textArgument(args.feed);
    const [feed] = wanted ? accountsNamed(feeds, wanted, say) : [];
    if (!feed) throw new Error(say("Name the feed to remove.", "삭제할 피드의 이름을 알려 주세요."));
    const name = nameOf(feed);
    await removeConnection(kit.haruHome, "news", feed.account);
    state.feeds = state.feeds.filter((each) => each.name !== name);
    const last = say(
      " It was the last one: to add another, run haru connect news.",
      ". 마지막 피드였습니다. 다시 추가하려면 haru connect news 명령을 실행하세요.",
    );
    return { summary: say(`Removed ${name}.`, `삭제함: ${name}`) + (feeds.length === 1 ? last : ""), data: { name } };
  });
}

export function skipWaiting(_: SkillContext, { args, sources }: SkillInput, kit: Kit): Promise<SkillResult> {
  const say = sayIn(sources.locale);
  return stateFile(kit.haruHome).change(kit.signal, async (state) => {
    const feeds = accountsNamed(await readFeeds(kit.haruHome), textArgument(args.feed), say);
    const { length } = feeds.flatMap((feed) => memoryOf(state, feed).waiting.splice(0));
    return {
      summary: say(`Skipped ${counted(length, "item")}.`, `${length}개를 건너뛰었습니다.`),
      data: { skipped: length },
    };
  });
}
