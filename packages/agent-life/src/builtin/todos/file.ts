import type { Due, Moment } from "../../dates/calendar.ts";
import { dayOf, instantOf, localAt, stampOf } from "../../dates/calendar.ts";
import { isoOf } from "../../dates/describe.ts";
import { parseDue } from "../../dates/due.ts";
import { DateError } from "../../dates/pieces.ts";
import type { SkillInput } from "../../programs/types.ts";
import { type Item, type ListFile, readList } from "../numbered-list.ts";

export const TODO_FILE: ListFile = { name: "todos.md", heading: "To-dos", tag: "due", hasBoxes: true };

export interface Todo extends Item {
  /** Absent with a `tag` present, the tag was edited into something that is no date. */
  due: Due | undefined;
}

export async function readTodos(sources: SkillInput["sources"], now: number): Promise<Todo[]> {
  const moment = { now, zone: sources.timezone, locale: sources.locale };
  return (await readList(TODO_FILE, sources)).map((item) => withDue(item, moment));
}

export function withDue(item: Item, moment: Moment): Todo {
  // Without a year, as in "tomorrow", it would mean another day each time it was read.
  if (!item.tag || !/\d{4}/.test(item.tag)) return { ...item, due: undefined };
  try {
    return { ...item, due: parseDue(item.tag, moment) };
  } catch (error) {
    if (error instanceof DateError) return { ...item, due: undefined };
    throw error;
  }
}

/** A zone's name stays right when the date is edited by hand. Only the hour that autumn repeats needs an offset. */
export function tagOf({ day, instant }: Due, zone: string): string {
  if (instant === undefined) return stampOf(day);
  const local = localAt(instant, zone);
  const isPlain = instantOf(local, zone) === instant;
  return isPlain ? `${stampOf(local)} ${zone}` : isoOf({ day, instant }, zone);
}

export function isOverdue({ day, instant }: Due, { now, zone }: Moment): boolean {
  return instant === undefined ? day.number < dayOf(now, zone).number : instant < now;
}
