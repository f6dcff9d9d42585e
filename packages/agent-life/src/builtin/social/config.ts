import * as z from "zod";
import { readConnections } from "../../connections/store.ts";

const schema = z.object({
  platform: z.string().optional(),
  voice: z.string().optional(),
  maxCharacters: z.int().positive().optional(),
});

export type SocialConfig = z.infer<typeof schema>;

export async function readSocialConfig(haruHome: string): Promise<SocialConfig> {
  return (await readConnections(haruHome, "social", schema))[0]?.config ?? {};
}
