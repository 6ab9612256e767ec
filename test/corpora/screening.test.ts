import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { expectFlowToAddUp } from "../support/flow.js";
import { quickReview } from "../support/in-process.js";
import { shared } from "../support/shared.js";

it("takes a published review from import to its flow diagram", async () => {
  const file = (name) => shared("corpora/screening/van_der_Valk_2021", name);
  const expected = JSON.parse(readFileSync(file("expected.json"), "utf8"));
  const review = await quickReview();
  await review.data("seed", { from_file: [file("works.jsonl.gz")] });
  const { conflicts, ...applied } = await review.ok("curate", "apply", file("labels.csv"));
  // One included work has an excluded twin. If the two are merged, their rows conflict.
  expect(conflicts.length).toBeLessThanOrEqual(1);
  const included = expected.included - conflicts.length;
  expect(applied).toMatchObject({ accepted_count: included, not_found_count: 0, total_rows: expected.label_rows });
  expect((await review.data("curate apply", { csv: file("labels.csv") })).changed_count).toBe(0);

  const report = await review.data("read prisma");
  expect(report.flow).toMatchObject({ database_results: expected.works, new_reports: included });
  expectFlowToAddUp(report, await review.data("status"));
  await review.data("export", { format: "prisma" });
  expect(review.read("exports/prisma.svg")).toContain(`(n = ${included})`);
});

it("applies the Python tool's sheet to its corpus", async () => {
  const csv = shared("original/valoraciones/curacion.csv");
  const [accepted, rejected] = ["accepted", "rejected"].map(
    (word) => readFileSync(csv, "utf8").split(`,${word},`).length - 1,
  );
  const review = await quickReview();
  await review.data("snapshot restore", { from_corpus: shared("original/valoraciones/corpus.parquet") });
  expect(accepted).toBeGreaterThan(0);
  expect(await review.data("curate apply", { csv })).toMatchObject({
    accepted_count: accepted,
    rejected_count: rejected,
    not_found_count: 0,
    conflicts: [],
  });
  expect((await review.counts()).accepted).toBe(accepted);
  expectFlowToAddUp(await review.data("read prisma"), await review.data("status"));
});
