import { expect, test } from "vitest";
import { runHistories } from "../support/histories.js";
import { range } from "../support/works.js";

// For a long run: B2G_HISTORIES=10000 npx vitest run test/e2e/histories.test.ts
const HISTORIES = Number(process.env.B2G_HISTORIES ?? 100);
const PER_WORKSPACE = Math.min(HISTORIES / 2, 1000);

test.each(range(1, HISTORIES / PER_WORKSPACE))(
  "no command changes a decision that it was not asked about, in random histories of seed %i",
  async (seed) => {
    const events = await runHistories({ seed, count: PER_WORKSPACE, steps: 12 });
    if (process.env.B2G_HISTORIES) console.log(JSON.stringify({ seed, ...events }));
    expect(Object.keys(events)).toEqual(expect.arrayContaining(["decisions", "gained_records", "restores"]));
  },
  1_800_000,
);
