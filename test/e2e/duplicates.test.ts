import { expect, test } from "vitest";
import { quickReview } from "../support/in-process.js";
import { newReview } from "../support/review.js";
import { work } from "../support/works.js";

const TITLE = "Water table depth and methane flux in restored fens";
const table = (...rows) => `title,authors,year,journal,volume,pages,doi,keywords\n${rows.join("\n")}\n`;
const ARTICLE = `${TITLE},"Orlu, P.",2014,Fen Review,12,221-228,10.5555/fen.7,`;
const COPY = `${TITLE.toUpperCase()},Orlu P,2014,Fen Rev,12,221-8,,peat`;
const TALK = `${TITLE},"Orlu, P.",2013,Peat Letters,3,S14,10.5555/talk,`;
const OTHER = 'Moss clocks,"Velmar, T.",2011,Moss Studies,4,17-30,10.5555/moss,';

async function reviewOf(...rows) {
  const review = await newReview();
  await review.seed(table(...rows), "a.csv");
  return review;
}

const papers = async (review, fields = "doi,curation_status") =>
  (await review.ok("read", "list", "--fields", fields, "--sort", "year")).papers;
const contents = (review) => papers(review, "id,title,authors,venue,doi,keywords,curation_status");

test("read duplicates lists merged records and suspected pairs, and says when the list is truncated", async () => {
  const review = await reviewOf(ARTICLE, TALK, OTHER, COPY, OTHER);
  const { merged, suspected, truncated } = await review.ok("read", "duplicates");
  expect(merged.map(({ records }) => records.map(({ index, doi }) => [index, doi]))).toEqual([
    [
      [1, "10.5555/fen.7"],
      [4, null],
    ],
    [
      [3, "10.5555/moss"],
      [5, "10.5555/moss"],
    ],
  ]);
  expect(suspected).toHaveLength(1);
  expect(suspected[0].papers.map(({ doi }) => doi).sort()).toEqual(["10.5555/fen.7", "10.5555/talk"]);
  expect(truncated).toBe(false);
  expect(await review.ok("read", "duplicates", "--limit", "1")).toMatchObject({
    merged: [merged[0]],
    merged_count: 2,
    truncated: true,
  });

  const { stdout } = await review.text("read", "duplicates");
  expect(stdout).toContain("2 papers merged from several records; 1 pair suspected.");
  expect(stdout).toContain(`b2g curate merge --ids ${suspected[0].ids.join(" ")}`);
});

test("a merge keeps decisions, ids and later imports, and a split undoes it", async () => {
  const review = await reviewOf(ARTICLE, COPY, TALK);
  await review.ok("curate", "reject", "--ids", "10.5555/talk");
  await review.ok("curate", "accept", "--ids", "10.5555/fen.7");
  const before = await papers(review, "id,curation_status,records");
  const ids = before.map(({ id }) => id);
  const untouched = await contents(review);

  const { preview, ...foreseen } = await review.ok("curate", "merge", "--ids", ...ids, "--preview");
  expect([preview, await contents(review)]).toEqual([true, untouched]);
  const { data, warnings } = await review.b2g("curate", "merge", "--ids", ...ids);
  expect(data).toEqual(foreseen);
  expect(data).toMatchObject({ curation_status: "accepted", merged_ids: ids.toSorted() });
  expect(warnings.join()).toMatch(/later decision stands/);
  for (const id of ids) expect((await review.ok("read", "show", "--id", id)).id).toBe(data.id);
  expect((await review.ok("curate", "merge", "--ids", ...ids)).merged_ids).toEqual([data.id]);

  const parts = await review.ok("curate", "split", "--ids", data.id, "--preview");
  expect((await review.ok("curate", "split", "--ids", data.id)).papers).toEqual(parts.papers);
  expect(await papers(review, "id,curation_status,records")).toEqual(before);
  expect(await contents(review)).toEqual(untouched);

  await review.ok("curate", "merge", "--ids", ...ids);
  expect(await review.seed(table(`${TALK}methane`), "b.csv")).toMatchObject({ papers_added: 0, total_papers: 1 });
  expect((await review.ok("validate")).valid).toBe(true);
});

test("a split of matched records survives later imports, and both papers keep the decision", async () => {
  const review = await reviewOf(ARTICLE, COPY);
  await review.ok("curate", "accept", "--ids", "10.5555/fen.7");
  const { stdout } = await review.text("curate", "split", "--ids", "10.5555/fen.7");
  expect(stdout).toContain("Split 1 paper, leaving these 2.");
  await review.seed(table(COPY, ARTICLE, `${ARTICLE}methane`), "b.csv");
  expect((await papers(review)).map(({ curation_status }) => curation_status)).toEqual(["accepted", "accepted"]);
  expect((await review.ok("read", "duplicates")).suspected).toEqual([]);
  expect((await review.ok("validate")).valid).toBe(true);
});

test("splitting a suspected pair dismisses it and leaves both papers intact, even when repeated", async () => {
  const review = await reviewOf(ARTICLE, COPY, TALK);
  for (const _ of [1, 2]) {
    const data = await review.ok("curate", "split", "--ids", "10.5555/fen.7", "10.5555/talk");
    expect([data.papers.length, data.split_ids]).toEqual([2, []]);
  }
  expect(await review.ok("read", "duplicates")).toMatchObject({ merged_count: 1, suspected: [] });
});

test("a merged paper has the references and the citers of both", async () => {
  const review = await newReview({
    works: [work(1, { cites: [2, 90] }), work(2, { cites: [90, 91] }), work(3, { cites: [1, 2] })],
  });
  await review.ok("curate", "merge", "--ids", "W1", "W2");
  const shown = await review.ok("read", "show", "--id", "W2");
  expect([shown.references_id, shown.cited_by_id]).toEqual([["W90", "W91"], ["W3"]]);
});

test("a record that matches both an accepted and a rejected paper does not merge them", async () => {
  const review = await reviewOf(`${TITLE},,,,,,10.5555/fen.7,`, COPY);
  const [copy, bare] = await papers(review, "id");
  await review.ok("curate", "accept", "--ids", copy.id);
  await review.ok("curate", "reject", "--ids", bare.id);
  await review.seed(table(ARTICLE), "b.csv");
  expect((await papers(review)).map(({ curation_status }) => curation_status).sort()).toEqual(["accepted", "rejected"]);
  expect((await review.ok("read", "duplicates")).suspected[0].reason).toMatch(/accepted and the other rejected/);
});

test("one file or several, in any order, give the same papers", async () => {
  const vague = `${TITLE},"Orlu, P.",2014,,,,,`;
  const rival = `${TITLE},"Orlu, P.",2014,Peat Letters,4,7-19,10.5555/rival,`;
  const outcomes = [];
  for (const files of [
    [[ARTICLE, vague, rival, COPY]],
    [[vague, ARTICLE], [COPY], [rival]],
    [[rival], [COPY, vague], [ARTICLE]],
  ]) {
    const review = await newReview();
    for (const [at, rows] of files.entries()) await review.seed(table(...rows), `${at}.csv`);
    outcomes.push([
      await contents(review),
      (await review.ok("read", "duplicates")).suspected,
      (await papers(review)).length,
    ]);
  }
  expect(outcomes[0][2]).toBe(3);
  expect(outcomes.slice(1)).toEqual([outcomes[0], outcomes[0]]);
});

test("merges and splits that make no sense are refused, and change nothing", async () => {
  const review = await reviewOf(ARTICLE, OTHER);
  const untouched = await contents(review);
  expect((await review.fails(1, "curate", "merge", "--ids", "10.5555/moss")).message).toMatch(/two or more/);
  expect((await review.fails(2, "curate", "merge", "--ids", "10.5555/moss", "10.5555/none")).message).toMatch(/none/);
  expect((await review.fails(2, "curate", "split", "--ids", "10.5555/moss")).message).toMatch(/Nothing to split/);
  expect(await contents(review)).toEqual(untouched);
});

test("two trials of one title and two chapters of one book stay four papers", async () => {
  const review = await quickReview();
  const trial = (number) =>
    `NCT0900000${number},Clinical Study of Velmarin in Marsh Fever,RECRUITING,Aldor Hospital,2022-12-25\n`;
  const chapter = (number) =>
    `@inbook{sool${number}, author={Sool, Rein}, title={A handbook of northern wet woods}, chapter={${number}}, year=2011}\n`;
  const files = [
    review.put("trials.csv", `NCT Number,Study Title,Study Status,Sponsor,Start Date\n${trial(1)}${trial(2)}`),
    review.put("chapters.bib", chapter(3) + chapter(7)),
  ];
  expect((await review.data("seed", { from_file: files })).total_papers).toBe(4);
  const { suspected } = await review.data("read duplicates");
  expect(suspected.map(({ reason }) => reason)).toEqual(["same title, but different registry numbers"]);
});
