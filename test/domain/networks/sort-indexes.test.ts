import fc from "fast-check";
import { expect, test } from "vitest";
import { sortIndexes } from "../../../src/domain/networks/sort-indexes.js";

test("indexes come in the order of a stable sort", () => {
  const check = (keys) => {
    expect([...sortIndexes(Float64Array.from(keys))]).toEqual([...keys.keys()].sort((a, b) => keys[a] - keys[b]));
  };
  fc.assert(fc.property(fc.array(fc.nat(30), { maxLength: 60, size: "max" }), check), { seed: 1, numRuns: 100 });
});
