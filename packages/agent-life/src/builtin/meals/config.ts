import * as z from "zod";
import { readConnections } from "../../connections/store.ts";
import { zoneNamed } from "../../dates/zones.ts";

const schema = z.object({
  kcal: z.number().positive().optional(),
  protein: z.number().positive().optional(),
  unit: z.enum(["kg", "lb"]).default("kg"),
  zone: z.string().refine(zoneNamed, "must be a time zone such as Asia/Seoul").optional(),
});

export type MealsConfig = z.infer<typeof schema>;
export type Unit = MealsConfig["unit"];

export async function readMealsConfig(haruHome: string): Promise<MealsConfig> {
  return (await readConnections(haruHome, "meals", schema))[0]?.config ?? { unit: "kg" };
}
