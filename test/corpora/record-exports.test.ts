import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { collect } from "../../src/domain/common/collections.js";
import { computePaperIds } from "../../src/domain/duplicates/paper-id.js";
import { writers } from "../../src/exports/writers.js";
import { readPaths } from "../sources/files/support.js";
import { put, scratch } from "../support/folders.js";
import { addCitationKeys } from "../support/records.js";
import { shared } from "../support/shared.js";

const FILES = JSON.parse(readFileSync(shared("corpora/exports/expected.json"), "utf8")).map(({ file }) => file);
const EXTENSIONS = { bibtex: "bib", ris: "ris", cslJson: "json", jsonl: "jsonl" };

const recordsIn = async (path) => (await readPaths(path)).files[0].records.map(({ record }) => record);
const idOf = (record) => computePaperIds([record])[0];
const essentials = (record) => [idOf(record), record.title, record.year, record.authors.length, record.abstract];

test.each(FILES)("%s comes back as the same papers from every record format", async (file) => {
  const records = await recordsIn(shared("corpora/exports", file));
  const papers = records.map((record) => ({ id: idOf(record), status: "candidate", isSeed: true, record }));
  for (const [writer, extension] of Object.entries(EXTENSIONS)) {
    const path = put(
      scratch(),
      `papers.${extension}`,
      (await collect(writers[writer]([addCitationKeys(papers)]))).join(""),
    );
    expect((await recordsIn(path)).map(essentials), writer).toEqual(records.map(essentials));
  }
});
