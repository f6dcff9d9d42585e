/** The wait after so many earlier ones. It is spread, so that callers that failed together do not come back together. */
export function backoffMs(firstMs: number, factor: number, waits: number): number {
  return firstMs * factor ** waits * (0.5 + Math.random());
}

/** `Retry-After` is a count of seconds or a date. */
export function retryAfterMs(headers: Headers, now: number): number | undefined {
  const value = headers.get("retry-after") ?? "";
  const waitMs = /^\d+(?:\.\d+)?$/.test(value) ? Number(value) * 1000 : Date.parse(value) - now;
  return Number.isNaN(waitMs) ? undefined : Math.max(0, waitMs);
}
