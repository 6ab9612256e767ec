// A large import goes through temporary files and worker threads. Its result must be that of an import held in memory.
import { mkdirSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scratch } from "../support/folders.js";
import { quickReview } from "../support/in-process.js";
import { range, work } from "../support/works.js";

const NAMES = ["Sedge", "Moss", "Heron", "Otter", "Peat", "Reed", "Alder", "Snipe"];
const distinct = (number, fields) =>
  work(number, {
    title: `${NAMES[number % 8]} ${NAMES[(number >> 3) % 8]} and ${NAMES[number >> 6]} in drained fens`,
    abstract: number % 3 ? `Water "tables", ré\\sumé and 泥炭 of plot ${number}` : undefined,
    authors: [number, number % 7],
    keywords: [NAMES[number % 5]],
    cites: [number + 1, (number * 7) % 200, 900 + (number % 11)],
    ...fields,
  });
const sameAs = (number, id) => distinct(number, { id: `https://openalex.org/W${id}` });

const LINES = [
  ...range(1, 60).map((number) => JSON.stringify(distinct(number))),
  "{ not JSON",
  "",
  JSON.stringify({ results: [distinct(61), distinct(62)] }),
  JSON.stringify(distinct(5)),
  JSON.stringify(sameAs(7, 507)),
  JSON.stringify(distinct(9, { id: "https://openalex.org/W509", title: "Another title under the same DOI" })),
  ...range(63, 120).map((number) => JSON.stringify(distinct(number))),
  JSON.stringify(sameAs(2, 502)),
];
const BAD_LINE = 61;

/** Blanks at the end of each line take a file past the size at which it is read on threads, in several blocks. */
const toFile = (lines, isLarge) => lines.map((line) => line + " ".repeat(isLarge ? 100_000 : 0)).join("\r\n");

async function describeLibrary(review) {
  await review.data("validate", { deep: true });
  const fields = ["id", "title", "abstract", "references_count", "scent", "curation_status"];
  return {
    hash: (await review.data("snapshot create")).corpus_hash,
    papers: (await review.data("read list", { fields, limit: "all" })).papers,
    duplicates: await review.data("read duplicates"),
    prisma: await review.data("read prisma"),
    last: (await review.data("read show", { id: "10.5555/w120" })).provenance.map((event) => event.position),
  };
}

/** Imports a file into a library that has some of its works, again, and then with changed counts. */
async function importInTurn(isLarge) {
  const review = await quickReview([sameAs(3, 503), distinct(4), distinct(130)]);
  await review.data("curate accept", { ids: ["10.5555/w3"] });
  const other = review.put("other.csv", `title,year,doi\n${distinct(11).title},2020,10.5555/w11\n`);
  const seeds = [];
  const seed = async (lines, flags, ...more) => {
    const file = review.put("large.jsonl.gz", gzipSync(toFile(lines, isLarge), { level: 1 }));
    const { data, warnings } = await review.call("seed", { from_file: [file, ...more], ...flags });
    seeds.push({ ...data, files: data.files.map(({ path, ...rest }) => rest), next_command: "", warnings });
  };
  await seed(LINES, { preview: true }, other);
  await seed(LINES, {}, other);
  await seed(LINES, {});
  await seed(LINES.map((line, at) => (at % 9 ? line : line.replace('"cited_by_count":0', '"cited_by_count":4'))));
  return JSON.parse(JSON.stringify({ seeds, library: await describeLibrary(review) }).replaceAll(review.root, ""));
}

describe("a large import", () => {
  test("of JSON Lines gives what a small file of the same works gives", async () => {
    const large = await importInTurn(true);
    expect(large).toEqual(await importInTurn(false));
    const [preview, first, again, changed] = large.seeds;
    // 120 works, of which the library has two, and one more that only shares a DOI.
    for (const seed of [preview, first]) expect(seed).toMatchObject({ records_read: 125, papers_added: 119 });
    expect(first.decided_papers).toMatchObject([{ change: "gained_records" }]);
    expect(first.warnings.join()).toContain(`line ${BAD_LINE}: skipped the record`);
    for (const seed of [again, changed]) expect(seed).toMatchObject({ papers_added: 0, total_papers: 122 });
  });

  test("stores each record once where a batch ends in records that were read before", async () => {
    const lines = range(1, 120).map((number) => JSON.stringify(distinct(number)));
    // The first file's first batch has one new record and then known ones. The next new records are in the second file.
    const files = [[lines[0], ...Array(99).fill(lines[1])], lines];
    const importBoth = async (isLarge) => {
      const review = await quickReview([distinct(2)]);
      const paths = files.map((own, at) => review.put(`${at}.jsonl`, toFile(own, isLarge)));
      const { papers_added } = await review.data("seed", { from_file: paths });
      await review.data("validate", { deep: true });
      return { papers_added, papers: (await review.data("read list", { limit: "all" })).papers };
    };
    const large = await importBoth(true);
    expect(large.papers_added).toBe(119);
    expect(large).toEqual(await importBoth(false));
  });

  test("gives what small files give, however the files overlap each other and the library", async () => {
    const variants = [
      distinct,
      (number) => sameAs(number, 500 + number),
      (number) => distinct(number, { cited_by_count: 4 }),
    ];
    // Few works in long runs, so that whole batches and their ends are often known already.
    const run = fc.record({
      from: fc.integer({ min: 1, max: 90 }),
      length: fc.integer({ min: 30, max: 60 }),
      variant: fc.constantFrom(0, 0, 0, 1, 2),
    });
    const file = fc.array(run, { minLength: 3, maxLength: 4 });
    const imports = fc.array(fc.array(file, { minLength: 1, maxLength: 2 }), { minLength: 2, maxLength: 2 });
    async function importAll(commands, isLarge) {
      const review = await quickReview([distinct(120)]);
      const counts = [];
      for (const files of commands) {
        const paths = files.map((runs, at) => {
          const works = runs.flatMap(({ from, length, variant }) =>
            range(from, from + length).map((number) => JSON.stringify(variants[variant](number))),
          );
          return review.put(`${at}.jsonl`, toFile(works, isLarge));
        });
        const { papers_added, duplicates, decided_papers } = await review.data("seed", { from_file: paths });
        counts.push({ papers_added, duplicates, decided_papers });
        await review.data("curate accept", { ids: [`10.5555/w${files[0][0].from}`] });
      }
      return JSON.stringify({ counts, ...(await describeLibrary(review)) }, null, 1).replaceAll(review.root, "");
    }
    await fc.assert(
      fc.asyncProperty(imports, async (commands) => {
        expect(await importAll(commands, true)).toBe(await importAll(commands, false));
      }),
      { seed: 20, numRuns: 3, endOnFailure: true },
    );
  });

  test.each([
    ["windows-1252", (text) => Buffer.from(text, "latin1")],
    ["utf-8", (text) => Buffer.concat([Buffer.from(text), Buffer.from("\n\xe9", "latin1")])],
  ])("that is not UTF-8 throughout is read as %s, with a warning", async (encoding, encode) => {
    const title = "Café Müller";
    const review = await quickReview();
    const lines = range(1, 120).map((number) => JSON.stringify(distinct(number, { title, abstract: undefined })));
    const file = review.put("large.jsonl", encode(toFile(lines, true)));
    const { data, warnings } = await review.call("seed", { from_file: [file] });
    expect(data.files).toMatchObject([{ encoding, records: 120 }]);
    expect(warnings.join()).toContain(`is not UTF-8 throughout, and was read as ${encoding}`);
    expect(await review.data("read show", { id: "10.5555/w120" })).toMatchObject({ title });
  });

  test("skips a first line that is cut off, ignores byte order marks, and exports a DOI with half a character", async () => {
    const dois = { 1: "10.5555/w\ufeff1", 2: "10.5555/w\ud8002" };
    const lines = range(1, 120).map((number) =>
      JSON.stringify(distinct(number, dois[number] && { doi: dois[number] })),
    );
    for (const isLarge of [false, true]) {
      const review = await quickReview();
      const file = review.put("cut.jsonl", toFile([lines[5].slice(40), ...lines], isLarge));
      const { data, warnings } = await review.call("seed", { from_file: [file] });
      expect(data).toMatchObject({ papers_added: 120, files: [{ skipped: 1 }] });
      expect(warnings.join()).toContain("line 1: skipped the record");
      expect(await review.data("read show", { id: "W1" })).toMatchObject({ doi: "10.5555/w1" });
      expect(await review.data("export", { format: "ris" })).toMatchObject({ papers_exported: 120 });
    }
  });

  test("of any other format joins duplicates between the records in memory and those in temporary files", async () => {
    const review = await quickReview();
    const rows = [...range(1, 20_100), 5, 20_050, 20_050].map((n, at) => `${n} fens,10.5555/n${n},${at}`);
    const file = review.put("many.csv", ["title,doi,cited by", ...rows].join("\n"));
    expect(await review.data("seed", { from_file: [file] })).toMatchObject({ papers_added: 20_100, duplicates: 3 });
    expect(await review.data("read show", { id: "10.5555/n20050" })).toMatchObject({ cited_by_count: 20_102 });
  });

  test("removes its temporary files and a killed import's, and says so where it cannot write them", async () => {
    const review = await quickReview();
    const file = review.put("large.jsonl", toFile(LINES, true));
    const folder = `${scratch()}/temp [1]`;
    const inFolder = review.with({ env: { TMPDIR: folder, TEMP: folder } });
    expect((await inFolder.fails(5, "seed", "--from-file", file)).message).toContain("TMPDIR");
    mkdirSync(`${folder}/.import.999999999-killed.b2g-tmp`, { recursive: true });
    expect(await inFolder.ok("seed", "--from-file", file)).toMatchObject({ total_papers: 121 });
    expect(readdirSync(folder).filter((name) => name.endsWith("b2g-tmp"))).toEqual([]);
  });
});
