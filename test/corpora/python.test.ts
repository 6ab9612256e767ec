import { cpSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratch } from "../support/folders.js";
import { inDuckDb } from "../support/python.js";
import { newReview, Review } from "../support/review.js";
import { shared } from "../support/shared.js";

const EXPECTED = JSON.parse(readFileSync(shared("original/expected.json"), "utf8"));

const sizesOf = ({ networks }) =>
  Object.fromEntries(networks.map(({ kind, nodes, edges, total_weight }) => [kind, { nodes, edges, total_weight }]));

// The Python tool's co-citation network is of another kind than ours.
const comparable = ({ cocitation: _, ...networks }) => networks;

test("the Python tool's workspace is adopted with its papers, ids, decisions and state", async () => {
  const review = new Review(scratch());
  cpSync(shared("original/workspace"), review.root, { recursive: true });
  const { adopted } = await review.ok("init");
  expect(adopted).toMatchObject({ total_papers: 80, accepted: 14, rejected: 4, state: "BUILT", round: 2 });
  const original = await inDuckDb(adopted.backup, async (duck) =>
    (await duck.runAndReadAll("SELECT id, curation_status, is_seed FROM corpus ORDER BY id")).getRowObjects(),
  );
  expect((await review.ok("read", "list")).papers).toMatchObject(original);
  expect(sizesOf(await review.ok("build"))).toMatchObject(
    comparable(EXPECTED.computed_independently.workspace_without_rejected_papers),
  );
  await review.ok("export");
  await review.ok("validate");
});

test("its example corpus builds the same networks, and its sheet applies", async () => {
  const review = await newReview();
  const restored = await review.ok(
    "snapshot",
    "restore",
    "--from-corpus",
    shared("original/valoraciones/corpus.parquet"),
  );
  expect(restored).toMatchObject({ papers_loaded: 80, total_papers: 80, state: "FILTERED", round: 1 });
  expect(sizesOf(await review.ok("build"))).toMatchObject({
    ...comparable(EXPECTED.valoraciones.networks),
    cocitation: EXPECTED.computed_independently.valoraciones_cocitation_of_references_cited_at_least_twice,
  });
  const applied = await review.ok("curate", "apply", shared("original/valoraciones/curacion.csv"));
  expect(applied).toMatchObject(EXPECTED.valoraciones.curate_apply);
});
