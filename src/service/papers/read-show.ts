import * as z from "zod";
import { nameKey } from "../../domain/authors/names.js";
import { distinct } from "../../domain/common/collections.js";
import { keywordKey } from "../../domain/common/text.js";
import type { PaperField } from "../../domain/records/paper.js";
import { defineQuery, READS } from "../pipeline/command.js";
import { text } from "../pipeline/flags.js";
import type { LibraryReader } from "../ports.js";
import { provenanceEvent, readHistory } from "./history.js";
import { findNamedPapers } from "./named-papers.js";
import { PAPER_FIELDS, recordPositions } from "./paper-fields.js";
import { readReviewFields, reviewFields, toUrlFields } from "./review-fields.js";

const STORED = Object.keys(PAPER_FIELDS).filter((field) => field !== "id") as PaperField[];
const names = z.array(z.string());

async function readContent(library: LibraryReader, key: number) {
  const [{ key: _, ...paper }] = await library.papers.list(STORED, { keys: [key] });
  const [record] = await library.papers.mergedRecords([key]);
  const [entered] = await readReviewFields(library, [key], ["tags", "extracted", "corrections", "study"]);
  return { paper, record, entered };
}

async function readOrigins(library: LibraryReader, key: number) {
  const links = await library.papers.links(key);
  const hits = await library.papers.searchHits([key]);
  const provenance = await readHistory(
    library,
    key,
    hits.map(({ search }) => search),
  );
  return { ...links, hits, provenance };
}

export default defineQuery({
  name: "read show",
  summary: "Show one paper, with how it got here and every decision on it",
  examples: ["b2g read show --id 10.5555/fen.7"],
  input: z.object({ id: text("ID", "The paper's id, DOI, OpenAlex id or PMID") }),
  get output() {
    return z.object({
      ...PAPER_FIELDS,
      ...reviewFields.shape,
      authors_raw: names,
      authors_id: names,
      institutions: names,
      keywords_id: names,
      references_id: names.describe("The works that it cites: OpenAlex ids where known"),
      cited_by_id: names.describe("The library's papers that cite it: OpenAlex ids where known"),
      records: recordPositions,
      provenance: z.array(provenanceEvent),
    });
  },
  effects: READS,

  run: ({ id }, context) =>
    context.read(async (library) => {
      const [{ key }] = await findNamedPapers(library, [id]);
      const [{ paper, record, entered }, { references, citers, hits, provenance }] = await library.readBoth(
        (reader) => readContent(reader, key),
        (reader) => readOrigins(reader, key),
      );
      return {
        ...paper,
        ...entered,
        ...toUrlFields(record),
        authors_raw: paper.authors,
        authors_id: record.authors.map((author) => author.id ?? author.orcid ?? nameKey(author)),
        institutions: record.institutions.map(({ name }) => name),
        keywords_id: distinct(paper.keywords.map(keywordKey)),
        references_id: references,
        cited_by_id: citers,
        records: hits.map(({ source, index }) => ({ source, index })),
        provenance,
      };
    }),
});
