// Crossref has each publisher's own record of a DOI, with its references and notices. It has no search and no citers.

import { distinct } from "../../domain/common/collections.js";
import { encodeUrlPart } from "../../domain/common/url.js";
import type { SourceRecord } from "../../domain/records/record.js";
import { type Shortfall, sumShortfalls } from "../../domain/records/shortfall.js";
import { parseIdentifiers } from "../../domain/references/parse-identifiers.js";
import type { FetchContext, Lookup, WorkIdentifier, WorkIndex } from "../../service/fetching/ports.js";
import { packBatches, runBatches, trackProgress } from "../http/batches.js";
import { SINGLE_LOOKUPS } from "../http/limits.js";
import type { FetchRun } from "../http/run.js";
import { CROSSREF, type WorkList } from "./api.js";
import { BATCH, TITLE_MATCHES } from "./limits.js";

/** The longest text that a title search sends, which keeps its URL short in any script. */
const LONGEST_QUERY = 400;

/** A comma cannot be escaped in a filter, and one DOI that Crossref finds invalid fails its whole batch. */
const fitsInBatch = (doi: string): boolean => /^10\.\d+\/[^,\s]+$/.test(doi);

const listCitedDois = ({ references }: SourceRecord): WorkIdentifier[] =>
  distinct(references.flatMap((text) => parseIdentifiers(text).doi ?? [])).map((value) => ({ kind: "doi", value }));

export function open(run: FetchRun, context: FetchContext): WorkIndex {
  const client = run.connect(CROSSREF, context);
  const fetchList = (query: string): Promise<WorkList> => client.get({ path: `works?${query}`, kind: "list" });
  let singleLookupsLeft = SINGLE_LOOKUPS;

  /** A batch leaves out an alias of a DOI, so the missing DOIs are looked up singly, up to the run's limit. */
  async function lookUp(names: readonly WorkIdentifier[]): Promise<Lookup<SourceRecord>> {
    const dois = distinct(names.map(({ value }) => value)).sort();
    const batched = dois.length > 1 ? dois.filter(fitsInBatch) : [];
    const found = new Map<string, SourceRecord>();
    const counts: Shortfall[] = [];
    const batches = packBatches(batched, (doi) => `doi:${encodeUrlPart(doi)},`.length, BATCH);
    await runBatches(context, "Looking up in Crossref", batches, async (batch) => {
      const { works, total } = await fetchList(
        `filter=${batch.map((doi) => `doi:${encodeUrlPart(doi)}`).join(",")}&rows=${batch.length}`,
      );
      for (const work of works) if (work.doi && batch.includes(work.doi)) found.set(work.doi, work);
      counts.push({ announced: total, received: batch.filter((doi) => found.has(doi)).length });
    });

    const missing = batched.filter((doi) => !found.has(doi));
    const unchecked = missing.slice(singleLookupsLeft);
    singleLookupsLeft -= missing.length - unchecked.length;
    if (unchecked.length > 0) context.noteShortfall(sumShortfalls(counts));
    const skipped = new Set(unchecked);
    const alone = dois.filter((doi) => !found.has(doi) && !skipped.has(doi));
    const advance = trackProgress(context, "Checking missing works", alone.length);
    await client.each(alone, async (doi) => {
      const [work] = (await client.get({ path: `works/${encodeUrlPart(doi)}`, kind: "single" })).works;
      if (work) found.set(doi, work);
      advance(1);
    });
    return { found, notFound: alone.filter((doi) => !found.has(doi)), unchecked };
  }

  return {
    lookUp,
    listReferences: async (works) => works.map(listCitedDois),
    async findByTitle({ title, author, year }) {
      const text = `${title.slice(0, LONGEST_QUERY)} ${author} ${year}`;
      return (await fetchList(`query.bibliographic=${encodeUrlPart(text)}&rows=${TITLE_MATCHES}`)).works;
    },
  };
}
