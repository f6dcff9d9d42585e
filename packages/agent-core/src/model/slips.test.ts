import { expect, test } from "vitest";
import { meantBy } from "./slips.ts";

const NAMES = ["help", "doctor"];

test.each(["doctr", "octor", "docto", "doctors", "docter", "dotcor", "doctro", "Doctor"])(
  "%s means doctor",
  (typed) => {
    expect(meantBy(typed, NAMES)).toBe("doctor");
  },
);

test.each(["", "doc", "docker", "hello", "odctro"])("%j is too far from any name", (typed) => {
  expect(meantBy(typed, NAMES)).toBeUndefined();
});
