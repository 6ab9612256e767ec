import { describe, expect, it } from "vitest";
import { nameKey } from "../../../src/domain/authors/names.js";
import { computePaperIds } from "../../../src/domain/duplicates/paper-id.js";
import { emptyRecord } from "../../../src/domain/records/record.js";
import { BIBTEX } from "../../../src/exports/records/bibtex.js";
import { CSL_JSON } from "../../../src/exports/records/csl-json.js";
import { JSON_LINES } from "../../../src/exports/records/jsonl.js";
import { RIS } from "../../../src/exports/records/ris.js";
import { readRecordFiles } from "../../../src/sources/files/read.js";
import { put, scratch } from "../../support/folders.js";
import { addCitationKeys, formatRecords as written } from "../../support/records.js";
import { AWKWARD_TEXTS } from "../networks.js";

const WRITERS = { bib: BIBTEX, ris: RIS, json: CSL_JSON, jsonl: JSON_LINES };

function paper(fields) {
  const record = { ...emptyRecord("other"), ...fields };
  return { id: computePaperIds([record])[0], status: "candidate", isSeed: true, record };
}

async function readBack(extension, papers) {
  const path = put(scratch(), `papers.${extension}`, written(WRITERS[extension], papers));
  const { files } = await readRecordFiles([path], { signal: new AbortController().signal, onProgress() {} });
  return files[0].records.map(({ record }) => record);
}

const coldFens = paper({
  doi: "10.5555/fen_25",
  title: "The cold fens & their DNA",
  year: 2014,
  type: "article",
  venue: "Fen Review",
  volume: "2",
  issue: "1",
  firstPage: "5",
  lastPage: "9",
  authors: [{ name: "Petra van Orlú" }, { name: "Quenby RL" }, { name: "Soil and Water Board", group: true }],
  keywords: ["peat", "fens, cold"],
  abstract: "Fens are cold.",
});

describe.each(Object.keys(WRITERS))("a .%s export", (extension) => {
  it("imports again to the same papers, whichever identifier they have", async () => {
    const papers = [
      coldFens,
      paper({ doi: "10.5555/(sici)1(199901)2:1<5::aid-x>3.0.co;2-#", title: "Reed beds" }),
      paper({ openalex: "W999000000001", title: "Moss clocks", year: 2011 }),
      paper({ openalex: "W999000000002" }),
      paper({ pmid: "123", title: "Bog oak", year: 2019, type: "book-chapter", venue: "Bog Woods" }),
      paper({ title: "Sedge" }),
    ];
    expect(computePaperIds(await readBack(extension, papers))).toEqual(papers.map(({ id }) => id));
  });

  it("keeps the citation, the abstract and the keywords", async () => {
    const [record] = await readBack(extension, [coldFens]);
    const { authors, ...fields } = coldFens.record;
    expect(record).toMatchObject(fields);
    expect(record.authors.map(nameKey)).toEqual(authors.map(nameKey));
  });

  it("does not turn a person with a single name into an organisation", async () => {
    const [record] = await readBack(extension, [paper({ title: "Sedge", authors: [{ name: "Orlu" }] })]);
    expect(record.authors).toEqual([{ name: "Orlu" }]);
  });

  it("keeps special characters", async () => {
    const records = await readBack(
      extension,
      AWKWARD_TEXTS.map((text) => paper({ title: text, abstract: text, year: 2020 })),
    );
    expect(records.map((record) => record.title)).toEqual(AWKWARD_TEXTS);
    expect(records.map((record) => record.abstract)).toEqual(AWKWARD_TEXTS);
  });

  it("lets no line break start a field or a record", async () => {
    const records = await readBack(extension, [paper({ title: "Peat\r\nER  - \r\nTY  - JOUR\x03", year: 2020 })]);
    expect(records.map((record) => record.title)).toEqual(["Peat ER - TY - JOUR"]);
  });
});

describe("BibTeX", () => {
  it("is written as LaTeX users write it", () => {
    expect(written(BIBTEX, [coldFens])).toBe(`@article{vanorlu2014cold-${coldFens.id.slice(4, 8)},
  author = {van Orlú, Petra and Quenby, R. L. and {Soil and Water Board}},
  title = {The cold fens \\& their {DNA}},
  journal = {Fen Review},
  year = {2014},
  volume = {2},
  number = {1},
  pages = {5--9},
  doi = {10.5555/fen_25},
  url = {https://doi.org/10.5555/fen_25},
  keywords = {peat; fens, cold},
  abstract = {Fens are cold.}
}

`);
  });
});

describe("citation keys", () => {
  const twin = paper({ ...coldFens.record, doi: "10.5555/fen.26" });

  it("do not change when a similar paper is added", () => {
    const [other, same] = addCitationKeys([twin, coldFens]);
    expect(same.key).toBe(addCitationKeys([coldFens])[0].key);
    expect(other.key).not.toBe(same.key);
  });

  it("differ even where the ids start alike", () => {
    const alike = ["doi:abcd000000000001", "doi:abcd000000000002"].map((id) => ({ ...coldFens, id }));
    expect(new Set(addCitationKeys(alike).map(({ key }) => key)).size).toBe(2);
  });

  it("are plain ASCII in any script", () => {
    expect(addCitationKeys([paper({ title: "苔藓", authors: [{ name: "王" }] })])[0].key).toMatch(/^anon-[0-9a-f]{4}$/);
  });
});
