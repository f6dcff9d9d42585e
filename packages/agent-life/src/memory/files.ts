export { writePrivate } from "../files/disk.ts";
export { readLines } from "../files/lines.ts";
