import type { Connector } from "../connections/types.ts";

export const connector: Connector = {
  connect: () => Promise.reject(new Error("Not built yet.")),
  check: async () => [],
};
