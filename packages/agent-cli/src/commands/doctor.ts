export async function runDoctorCommand(): Promise<number> {
  throw new Error("Not built yet.");
}
