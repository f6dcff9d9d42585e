import { type Reply, UnknownOutcomeError } from "../../connections/http.ts";
import type { Locale } from "../../locale.ts";
import { causeOf, sayIn, TranslatedError } from "../../locale.ts";

export class CalendarError extends TranslatedError {}

/** Only connecting again will help. */
export class LoginError extends CalendarError {}

export async function inUsersLanguage<T>(locale: Locale, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const say = sayIn(locale);
    if (!(error instanceof UnknownOutcomeError)) throw new Error(causeOf(error, say));
    throw new UnknownOutcomeError(
      say(
        `${error.message} Look at the calendar: the change may have been made.`,
        `서버의 답을 받지 못해 바뀌었는지 알 수 없습니다. 캘린더를 확인해 주세요. (${error.message})`,
      ),
    );
  }
}

export function reconnect(account: string | undefined, english: string, korean: string): LoginError {
  const command = `haru connect calendar ${account ?? ""}`.trim();
  return new LoginError(`${english} Run ${command}`, `${korean} 다시 연결해 주세요: ${command}`);
}

export function unexpected({ status }: Pick<Reply, "status">, detail = ""): CalendarError {
  const what = detail ? `${status} (${detail})` : status;
  return new CalendarError(`The server answered ${what}.`, `서버 응답: ${what}.`);
}

/** A gateway may fail after the server behind it has done the work. */
export function writeFailure(reply: Reply, detail?: string): Error {
  const error = unexpected(reply, detail);
  return reply.status >= 500 ? new UnknownOutcomeError(error.message) : error;
}
