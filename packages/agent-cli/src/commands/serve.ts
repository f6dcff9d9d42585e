export async function runServeCommand(): Promise<number> {
  throw new Error("Not built yet.");
}
