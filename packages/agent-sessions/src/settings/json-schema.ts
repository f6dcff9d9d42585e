import * as z from "zod";
import { settingsSchema } from "./schemas.ts";

/** The JSON Schema of haru's settings files, for editors. */
export function settingsJsonSchema(): object {
  return z.toJSONSchema(settingsSchema.meta({ title: "haru settings" }));
}
