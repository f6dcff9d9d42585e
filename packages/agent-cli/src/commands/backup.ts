export async function runBackupCommand(): Promise<number> {
  throw new Error("Not built yet.");
}
