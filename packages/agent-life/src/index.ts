export type * from "./context.ts";
export { life } from "./life.ts";
export type * from "./programs/types.ts";
