// Semantic Scholar has citers in every discipline. Publishers withhold many of its reference lists.
import { distinct, distinctBy, splitIntoChunks } from "../../domain/common/collections.js";
import { compareText, formatCount } from "../../domain/common/text.js";
import { agreesOnTitleAuthorAndYear, type TitleQuery } from "../../domain/duplicates/title-match.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type {
  CiterLimits,
  CiterList,
  FetchContext,
  Lookup,
  WorkIdentifier,
  WorkIndex,
} from "../../service/fetching/ports.js";
import { runBatches } from "../http/batches.js";
import type { FetchRun } from "../http/run.js";
import { fetchBatch, SEMANTIC_SCHOLAR, type Session } from "./api.js";
import { LONGEST_QUERY, MOST_IDS } from "./limits.js";
import { fetchLinks, type KnownPaper } from "./links.js";
import { FIELDS, paperUrl, type ScholarPaper, toReferenceText } from "./paper.js";

const isKnown = (paper: ScholarPaper | null | undefined): paper is KnownPaper => paper?.id !== undefined;

const toIdentifier = ({ id, record: { doi, pmid } }: KnownPaper): WorkIdentifier =>
  doi ? { kind: "doi", value: doi } : pmid ? { kind: "pmid", value: pmid } : { kind: "url", value: paperUrl(id) };

function toServiceId({ kind, value }: WorkIdentifier): string {
  if (kind === "url") return value.slice(value.lastIndexOf("/") + 1);
  if (kind === "pmid") return `PMID:${value}`;
  return value.startsWith("10.48550/arxiv.") ? value.replace("10.48550/arxiv.", "ARXIV:") : `DOI:${value}`;
}

/** A citer with a year but no day counts if any day of that year would. */
const isPublishedSince = ({ date, year }: SourceRecord, since: string): boolean =>
  (date ?? `${year ?? "0000"}-12-31`) >= since;

const mostCitedFirst = (a: KnownPaper, b: KnownPaper): number =>
  b.counts.citations - a.counts.citations || compareText(a.id, b.id);

class ScholarIndex {
  /** The papers fetched in this run, with their references, by the service's id. */
  private readonly papers = new Map<string, KnownPaper>();
  private readonly paperOfRecord = new WeakMap<SourceRecord, KnownPaper>();
  /** The service's id for each reference that was listed. It finds papers that their DOI does not. */
  private readonly referenceIds = new Map<string, string>();

  constructor(private readonly session: Session) {}

  /** Fetches whole papers, by the ids that were asked for. */
  private async fetchPapers(ids: readonly string[]): Promise<Map<string, KnownPaper>> {
    const found = new Map<string, KnownPaper>();
    const batches = splitIntoChunks(
      distinct(ids)
        .filter((id) => !this.papers.has(id))
        .sort(),
      MOST_IDS,
    );
    await runBatches(this.session, "Looking up in Semantic Scholar", batches, async (batch) => {
      for (const [at, paper] of (await fetchBatch(this.session, batch, FIELDS.record)).entries())
        if (isKnown(paper)) found.set(batch[at], paper);
    });
    await this.addReferences([...found.values()]);
    return new Map(
      ids.flatMap((id) => {
        const paper = this.papers.get(found.get(id)?.id ?? id);
        return paper ? [[id, paper]] : [];
      }),
    );
  }

  private async addReferences(fetched: readonly KnownPaper[]): Promise<void> {
    const papers = distinctBy(fetched, ({ id }) => id).filter(({ id }) => !this.papers.has(id));
    const lists = await fetchLinks(this.session, papers, "references");
    for (const paper of papers) {
      paper.references = lists.has(paper.id) ? lists.get(paper.id) : [];
      paper.record.references = (paper.references ?? []).map(toReferenceText).filter(Boolean).sort();
      this.papers.set(paper.id, paper);
      this.paperOfRecord.set(paper.record, paper);
    }
    const withheld = papers.filter(({ references }) => references === null).length;
    if (withheld > 0) {
      this.session.warn(
        `Publishers withhold the references of ${formatCount(withheld, "work")} from Semantic Scholar, so they are unknown, not empty. --index crossref or openalex may have them.`,
      );
    }
  }

  async lookUp(names: readonly WorkIdentifier[]): Promise<Lookup<SourceRecord>> {
    const ids = new Map(names.map((name) => [name.value, this.referenceIds.get(name.value) ?? toServiceId(name)]));
    const papers = await this.fetchPapers([...ids.values()]);
    const found = new Map<string, SourceRecord>();
    for (const [value, id] of ids) {
      const paper = papers.get(id);
      if (paper) found.set(value, paper.record);
    }
    return { found, notFound: [...ids.keys()].filter((value) => !found.has(value)), unchecked: [] };
  }

  /** References cost another request, so they are fetched only for a hit that may be kept. */
  async findByTitle(wanted: TitleQuery): Promise<SourceRecord[]> {
    const query = new URLSearchParams({ query: wanted.title.slice(0, LONGEST_QUERY), fields: FIELDS.record });
    const { papers } = await this.session.client.get({ path: `graph/v1/paper/search/match?${query}`, kind: "match" });
    const known = papers.filter(isKnown);
    await this.addReferences(known.filter(({ record }) => agreesOnTitleAuthorAndYear(wanted, record)));
    return known.map((paper) => (this.papers.get(paper.id) ?? paper).record);
  }

  listReferences(work: SourceRecord): WorkIdentifier[] {
    const paper = this.paperOfRecord.get(work);
    if (!paper?.references) return [];
    this.session.noteShortfall({ announced: paper.counts.references, received: paper.references.length });
    return paper.references.filter(isKnown).map((cited) => {
      const name = toIdentifier(cited);
      if (!this.referenceIds.has(name.value)) this.referenceIds.set(name.value, cited.id);
      return name;
    });
  }

  /** The service cannot sort citers, so all are listed with their counts, and only the kept ones are fetched whole. */
  async listCiters(works: readonly SourceRecord[], { most, since }: CiterLimits): Promise<CiterList<SourceRecord>[]> {
    const cited = works.map((work) => this.paperOfRecord.get(work));
    const links = await fetchLinks(this.session, cited.filter(isKnown), "citations");
    const lists = cited.map((paper) => {
      const citers = distinctBy((paper && links.get(paper.id)) ?? [], (citer) => citer.id ?? citer);
      this.session.noteShortfall({ announced: paper?.counts.citations ?? 0, received: citers.length });
      return citers
        .filter(isKnown)
        .filter(({ record }) => !since || isPublishedSince(record, since))
        .sort(mostCitedFirst);
    });
    const kept = lists.map((list) => list.slice(0, most).map(({ id }) => id));
    const wanted = distinct(kept.flat());
    const papers = await this.fetchPapers(wanted);
    this.session.noteShortfall({ announced: wanted.length, received: papers.size });
    return kept.map((ids, at) => ({
      works: ids.flatMap((id) => papers.get(id)?.record ?? []),
      truncated: lists[at].length > most,
    }));
  }
}

export function open(run: FetchRun, context: FetchContext): WorkIndex {
  const index = new ScholarIndex({ ...context, client: run.connect(SEMANTIC_SCHOLAR, context) });
  return {
    lookUp: (names) => index.lookUp(names),
    findByTitle: (wanted) => index.findByTitle(wanted),
    listReferences: async (works) => works.map((work) => index.listReferences(work)),
    listCiters: (works, limits) => index.listCiters(works, limits),
  };
}
