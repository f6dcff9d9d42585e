export async function runConnectCommand(): Promise<number> {
  throw new Error("Not built yet.");
}
