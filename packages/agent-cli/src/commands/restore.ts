export async function runRestoreCommand(): Promise<number> {
  throw new Error("Not built yet.");
}
