export async function runScheduleCommand(): Promise<number> {
  throw new Error("Not built yet.");
}
