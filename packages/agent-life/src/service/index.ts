export { servingNow } from "../serve/status.ts";
export { examine } from "./doctor.ts";
export { installService, uninstallService } from "./install.ts";
export { checkService } from "./status.ts";
