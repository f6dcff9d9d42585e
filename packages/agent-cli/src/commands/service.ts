export async function runServiceCommand(): Promise<number> {
  throw new Error("Not built yet.");
}
