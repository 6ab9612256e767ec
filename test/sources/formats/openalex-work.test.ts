import fc from "fast-check";
import { expect, test } from "vitest";
import { parseWork, workToRecord } from "../../../src/sources/formats/openalex-work.js";

const id = "https://openalex.org/W7";

test("reads a work of the 2026 schema", () => {
  const record = workToRecord({
    id,
    doi: "https://doi.org/10.5555/Fen.7",
    ids: { pmid: "https://pubmed.ncbi.nlm.nih.gov/123" },
    title: "<i>Sphagnum</i> &amp; pH &lt;5",
    publication_year: 2014,
    type: "review",
    primary_location: { source: null, raw_source_name: "Fen Review" },
    authorships: [
      { author: { id: "https://openalex.org/A1", display_name: "Petra Orlu" }, institutions: [] },
      { author: { id: null, orcid: "https://orcid.org/0000-0000-0000-000x" }, raw_author_name: "M. Dask" },
      { author: { id: "https://openalex.org/A9999999999", display_name: "NULL AUTHOR_ID" } },
    ],
    keywords: [
      { display_name: "Peat", score: 0.4 },
      { display_name: "Control (management)", score: 0.39 },
    ],
    referenced_works: ["https://openalex.org/W2", "https://openalex.org/W2", null, "W3"],
    abstract_inverted_index: { constructor: [0], moss: [1, 5] },
  });
  expect(record).toMatchObject({
    openalex: "W7",
    doi: "10.5555/fen.7",
    pmid: "123",
    title: "Sphagnum & pH <5",
    type: "review",
    venue: "Fen Review",
    authors: [
      { name: "Petra Orlu", id: "A1" },
      { name: "M. Dask", orcid: "0000-0000-0000-000X" },
    ],
    indexTerms: ["Peat"],
    cites: [2, 3],
    abstract: "constructor moss moss",
  });
});

test("reads a work of the 2023 schema", () => {
  const concepts = [{ display_name: "Bog", score: "0.7" }];
  const record = workToRecord({ id, type: "journal-article", host_venue: { display_name: "Moss Studies" }, concepts });
  expect(record).toMatchObject({ type: "article", venue: "Moss Studies", indexTerms: ["Bog"] });
});

test("the fast path reads every abstract as it was written", () => {
  const words = fc.array(fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("__proto__", '"', "\\", "},", "a")));
  const property = fc.property(words, fc.constantFrom(undefined, 1), (text, indent) => {
    const index = Object.create(null);
    for (const [at, word] of text.entries()) index[word] = [...(index[word] ?? []), at];
    const work = { id, title: '"abstract_inverted_index":{"x":[0]}', abstract_inverted_index: index, type: "article" };
    const line = JSON.stringify(work, null, indent).replace(/\n */g, " ");
    expect(parseWork(line)).toEqual(workToRecord(work));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a line cut inside the abstract is a syntax error", () => {
  expect(() => parseWork(`{"id":"${id}","abstract_inverted_index":{"moss":[0],"fe`)).toThrow(SyntaxError);
});

test("reads a number where text is expected, and a single value where a list is expected", () => {
  const work = { id: "https://openalex.org/W1", biblio: { volume: 12 }, referenced_works: "https://openalex.org/W2" };
  expect(workToRecord(work)).toMatchObject({ volume: "12", cites: [2] });
});
