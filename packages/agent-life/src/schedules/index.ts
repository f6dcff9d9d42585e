export { addSchedule } from "./add.ts";
export { runByHand } from "./by-hand.ts";
export { describeRun, jsonOf, listingOf, serviceWarning } from "./listing.ts";
export { historyOf, jsonOfRun, removeSchedule, renewGrant, withPlace } from "./manage.ts";
