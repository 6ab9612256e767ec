import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { collect } from "../../../src/domain/common/collections.js";
import { parseEquation } from "../../../src/domain/query/search/parse.js";
import { readRecordFiles } from "../../../src/sources/files/read.js";
import { openLocal } from "../../../src/sources/openalex/local.js";
import { put, scratch } from "../../support/folders.js";
import { quickReview } from "../../support/in-process.js";
import { parquetWorks, writeWorksParquet } from "../../support/parquet.js";
import { jsonLines, range, work } from "../../support/works.js";
import { catchFailure, createContext, listIds } from "./open.js";

const WORKS = [
  ...range(1, 30).map((n) =>
    work(n, {
      cited_by_count: n,
      year: 1990 + n,
      cites: n > 20 ? [1, 2] : [],
      authors: [n, 99],
      keywords: ["Peat"],
      abstract: n % 2 ? 'Cold bogs "store" carbon in peat' : "Warm studies of sedges",
      ids: { pmid: `https://pubmed.ncbi.nlm.nih.gov/${1000 + n}` },
      biblio: { volume: "3", first_page: String(n) },
      primary_location: { source: { display_name: "Mires", issn: ["1819-754X"] } },
    }),
  ),
  { ...work(31, { authorships: null, referenced_works: null, year: null, title: null }), keywords: null },
  {
    ...work(32),
    keywords: null,
    concepts: [{ display_name: "Moss", score: 0.4 }],
    doi: "https://doi.org/10.5555/A%3Cb",
  },
  work(33, { doi: null, ids: { doi: "https://doi.org/10.5555/ÜBER" }, referenced_works: ["w1"] }),
];

const readRecords = async (path) => {
  const options = { signal: new AbortController().signal, onProgress() {}, parquet: parquetWorks };
  const { files, warnings } = await readRecordFiles([path], options);
  return { records: files.flatMap(({ records }) => records.map(({ record }) => record)), warnings };
};
const open = (path, context = createContext()) => openLocal(path, context, parquetWorks);
const writeParquet = (works, select) => writeWorksParquet(join(scratch(), "part.parquet"), works, select);

const lines = put(scratch(), "works.jsonl", jsonLines(WORKS));
const parent = scratch({ "[ab]/manifest.json": "{\n}" });
const snapshot = join(parent, "[ab]");

beforeAll(async () => {
  await writeWorksParquet(join(snapshot, "updated_date=2026-01-01/part_0000.parquet"), WORKS.slice(0, 25));
  await writeWorksParquet(join(snapshot, "updated_date=2026-02-01/part_0000.parquet"), WORKS.slice(25));
  // The folder that `[ab]` would name as a pattern.
  await writeWorksParquet(join(parent, "a/updated_date=2026-01-01/part_0000.parquet"), [work(77)]);
});

describe("the same works as Parquet and as JSON Lines", () => {
  test("give the same corpus_hash, imported or searched and chained", async () => {
    const fill = async (path) => {
      const [imported, searched] = [await quickReview(), await quickReview()];
      await imported.data("seed", { from_file: [path] });
      await searched.data("seed", { equation: "bog", source: path });
      await searched.data("chain", { source: path });
      const states = [await imported.data("status"), await searched.data("status")];
      return states.map(({ corpus_hash, total_papers }) => ({ corpus_hash, total_papers }));
    };
    const expected = await fill(lines);
    expect(expected).toMatchObject([{ corpus_hash: expect.any(String), total_papers: 33 }, { total_papers: 22 }]);
    expect(await fill(snapshot)).toEqual(expected);
  });

  test("give the same look-ups and citers", async () => {
    const names = [
      ...["10.5555/w7", "10.5555/a<b", "10.5555/über", "10.5555/absent"].map((value) => ({ kind: "doi", value })),
      { kind: "openalex", value: "W28" },
      { kind: "pmid", value: "1009" },
    ];
    const found = await open(snapshot).lookUp(names);
    expect(found.notFound).toEqual(["10.5555/absent"]);
    expect(found).toEqual(await open(lines).lookUp(names));
    const { byWork } = await open(snapshot).citers([{ id: "W1" }], { most: 50, since: "2018-01-01" });
    expect(listIds(byWork.get("W1").works)).toEqual(["W30", "W29", "W28", "W33"]);
  });

  test("match the same searches, however the text is marked up or accented", async () => {
    const words = [
      "peat",
      "Pe<i>at</i>",
      "p&#101;at",
      "PÉAT",
      "pe\u0301at",
      "pe\u0000at",
      "ｐｅａｔ",
      "𝐩eat",
      "Straße",
      "ﬁeld",
    ];
    const more = ["studies", "study", "boxes", "fen–bog", "泥炭", "торф", "p<0.05", "pe\ufeffat", "moss"];
    const text = fc
      .array(fc.constantFrom(...words, ...more), { minLength: 1, maxLength: 3 })
      .map((all) => all.join(" "));
    const works = fc
      .sample(fc.tuple(text, text), { seed: 1, numRuns: 300 })
      .map(([title, abstract], at) => work(at + 1, { title, abstract, year: 2000 + (at % 20) }));
    const [parquet, json] = [await writeParquet(works), put(scratch(), "works.jsonl", jsonLines(works))];
    const equations = ["peat", "strasse OR fields", "study AND box", "TI=(peat) NOT moss", "st?d* AND PY=2005-2010"];
    for (const equation of [...equations, '"fen bog"', "peat NEAR/2 moss", "泥炭 OR торф", "mosh~1"]) {
      const expected = await open(json).search(parseEquation(equation), 300);
      expect(expected.total, equation).toBeGreaterThan(0);
      expect(await open(parquet).search(parseEquation(equation), 300), equation).toEqual(expected);
    }
  });
});

test("DuckDB passes on only the rows that may match", async () => {
  const many = range(1, 5000).map((n) => work(n, { cites: [n + 1], abstract: n % 2000 ? "Sedge – fen" : "Bogs" }));
  const path = await writeParquet(many);
  const listRows = async (filter) => (await collect(parquetWorks.readWorks(path, filter))).flat().map(({ row }) => row);
  expect(
    await listRows({
      named: [
        { kind: "openalex", value: "W4500" },
        { kind: "doi", value: "10.5555/w3" },
      ],
    }),
  ).toEqual([3, 4500]);
  expect(await listRows({ citing: ["W2", "W2050"] })).toEqual([1, 2049]);
  expect(await listRows({ matching: parseEquation("bog").expression })).toEqual([2000, 4000]);
  expect(await listRows()).toEqual(range(1, 5000));
});

test("columns may be missing, or stored as other programs do", async () => {
  const bare = await writeParquet(WORKS, "id, title, 1 AS extra");
  expect((await readRecords(bare)).records[0]).toMatchObject({ openalex: "W1", title: "Fen study 1", cites: [] });
  expect((await open(bare).search(parseEquation("fen AND PY=1991"), 5)).total).toBe(0);
  expect((await open(bare).lookUp([{ kind: "pmid", value: "1001" }])).notFound).toEqual(["1001"]);
  expect((await open(bare).citers([{ id: "W1" }], { most: 5 })).byWork.get("W1").works).toEqual([]);

  const other = await writeParquet(
    WORKS,
    `* REPLACE (to_json(authorships)::VARCHAR AS authorships, to_json(referenced_works)::VARCHAR AS referenced_works,
       {pmid: ids['pmid'], doi: ids['doi']} AS ids, (publication_date || ' 00:00:00+00')::TIMESTAMPTZ AS publication_date,
       from_json(abstract_inverted_index, '"MAP(VARCHAR, INTEGER[])"') AS abstract_inverted_index)`,
  );
  expect((await readRecords(other)).records).toEqual((await readRecords(lines)).records);
  expect((await open(other).citers([{ id: "W2" }], { most: 50 })).byWork.get("W2").works).toHaveLength(10);
});

test("a row without a work id is skipped with a warning, and a broken index loses only the abstract", async () => {
  const path = await writeParquet([work(1, { abstract_inverted_index: '{"cut": [0' }), work(2, { id: null })]);
  const { records, warnings } = await readRecords(path);
  expect(records).toMatchObject([{ openalex: "W1", abstract: undefined }]);
  expect(warnings).toContain("part.parquet, row 2: skipped the record because it has no OpenAlex work id.");
  const context = createContext();
  expect((await open(path, context).search(parseEquation("fen"), 5)).total).toBe(1);
  expect(context.warnings).toEqual([expect.stringMatching(/Skipped 1 row .*row 2/)]);
});

test.each([
  ["holds authors", "'https://openalex.org/A1' AS id", (bytes) => bytes, /not of OpenAlex works|no OpenAlex works/],
  ["has no id", "title", (bytes) => bytes, /not of OpenAlex works|no OpenAlex works/],
  ["is cut off", "*", (bytes) => bytes.subarray(0, -500), /cannot be read as Parquet.*download it again/],
  [
    "has a damaged page",
    "id, title",
    (bytes) => bytes.fill(255, bytes.indexOf("Fen study") - 40, bytes.indexOf("Fen study")),
    /cannot be read as Parquet/,
  ],
])("a file that %s is a data error", async (_, select, damage, message) => {
  const path = await writeParquet(WORKS, select);
  writeFileSync(path, damage(readFileSync(path)));
  const expected = { code: "DATA_ERROR", message: expect.stringMatching(message) };
  expect(await catchFailure(readRecords(path))).toMatchObject(expected);
  expect(await catchFailure(open(path).search(parseEquation("fen"), 1))).toMatchObject(expected);
});

test("damage late in a file is an error, and not an early end", async () => {
  const path = await writeParquet(
    range(1, 30_000).map((n) => ({ id: `W${n}`, title: `Fen ${n}` })),
    "id, title",
  );
  const bytes = readFileSync(path);
  const footer = bytes.length - 8 - bytes.readUInt32LE(bytes.length - 8);
  writeFileSync(path, bytes.fill(255, footer - 8000, footer));
  expect(await catchFailure(collect(parquetWorks.readWorks(path)))).toMatchObject({ code: "DATA_ERROR" });
});
