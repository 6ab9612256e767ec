import * as z from "zod";
import { STAGES, STATUSES } from "../../domain/records/decision.js";
import { defineQuery, READS } from "../pipeline/command.js";
import { text } from "../pipeline/flags.js";
import { findVerifiedSnapshot } from "../pipeline/named-snapshot.js";

const title = z.string().nullable();
const status = z.enum(STATUSES);
const stage = z.enum(STAGES).nullable();
const paper = z.object({ id: z.string(), title, year: z.int().nullable(), status });
const withParts = z.object({ id: z.string(), title, ids: z.array(z.string()) });

export default defineQuery({
  name: "snapshot diff",
  summary: "Compare a snapshot with the library, or with another",
  examples: ["b2g snapshot diff before-screening", "b2g snapshot diff round-1 round-2"],
  input: z.object({
    a: text("A", "The earlier snapshot: its name or its folder").meta({ positional: true, value: "A" }),
    b: text("B", "The later one; by default, the library as it is").optional().meta({ positional: true, value: "B" }),
  }),
  output: z.object({
    from: z.string(),
    to: z.string().nullable().describe("null for the library"),
    added: z.array(paper),
    removed: z.array(paper),
    merged: z.array(withParts).describe("Papers of B that were the papers ids in A"),
    split: z.array(withParts).describe("Papers of A that are the papers ids in B"),
    decisions_changed: z.array(
      z.object({ id: z.string(), title, from: status, to: status, from_stage: stage, to_stage: stage }),
    ),
    updated: z.int().describe("Other papers on both sides whose metadata or id differs"),
  }),
  effects: READS,

  async run({ a, b }, context) {
    const from = await findVerifiedSnapshot(context, a);
    const to = b === undefined ? undefined : await findVerifiedSnapshot(context, b);
    const differences = await context.read(({ snapshots }) =>
      snapshots.differences(from.snapshot_dir, to?.snapshot_dir),
    );
    return { from: from.name, to: to?.name ?? null, ...differences };
  },
});
