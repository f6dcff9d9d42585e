export { lockFor } from "../files/locks.ts";
