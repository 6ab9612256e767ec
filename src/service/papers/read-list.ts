import * as z from "zod";
import { distinct, groupBy } from "../../domain/common/collections.js";
import { usageError } from "../../domain/common/errors.js";
import { STATUSES } from "../../domain/records/decision.js";
import type { PaperField, PaperRef } from "../../domain/records/paper.js";
import { defineListing, READS } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { choice, choices, integer, limit, limitToNumber, paperNames, text, toggle, year } from "../pipeline/flags.js";
import { truncatedIf, truncation } from "../pipeline/truncation.js";
import type { LibraryReader } from "../ports.js";
import type { RelevanceScores } from "../ranking/rank.js";
import { prepareWhere, WHERE_HELP, whereFlag } from "../selection/where.js";
import { findNamedPapers } from "./named-papers.js";
import { PAPER_FIELDS, recordPositions } from "./paper-fields.js";
import type { PaperFilter } from "./ports.js";
import { QUOTING_FIELDS, readSnippets } from "./quoting-fields.js";
import { readReviewFields, reviewFields } from "./review-fields.js";

const paper = z
  .object({
    ...PAPER_FIELDS,
    scent: z
      .number()
      .nullable()
      .describe("Relevance, learned from the decisions so far, from 0 to 1; null once decided"),
    why: z.string().nullable().describe("The counts behind scent, in words"),
    cluster: z.int().nullable().describe("In the coupling network; null for a paper that is not in it"),
    records: recordPositions,
    ...QUOTING_FIELDS,
    ...reviewFields.shape,
  })
  .partial();
type Row = z.output<typeof paper>;
type Field = keyof Row;

const FIELDS = Object.keys(paper.shape) as [Field, ...Field[]];
const DEFAULT_FIELDS: Field[] = ["id", "title", "year", "curation_status", "is_seed"];

const input = z.object({
  query: text("TEXT", "Only papers with this substring in their title").optional(),
  text: text("TEXT", "Only papers with this substring in their title, abstract or keywords").optional(),
  where: whereFlag(),
  status: choice(STATUSES, "Only papers with this status").optional(),
  seeds: toggle("Only seeds"),
  candidates: toggle("Only papers that are not seeds"),
  year: year("Only papers of this year").optional(),
  ids: paperNames("Only these papers").optional(),
  cluster: integer("Only papers of this coupling cluster", 1).optional(),
  fields: choices(FIELDS, "The fields to return").default(DEFAULT_FIELDS),
  sort: choice(
    ["scent", "year", "citations", "title"],
    "Most relevant, newest or most cited first, or by title; by id otherwise",
  ).optional(),
  limit: limit("At most this many papers", 0).default("all"),
  offset: integer("Skip this many papers first").default(0),
});
type Input = z.output<typeof input>;

type Clusters = ReadonlyMap<string, number>;

/** Each paper's coupling cluster, by paper id. Empty unless a flag or field needs clusters. */
async function readClusters({ cluster, fields }: Input, context: Context): Promise<Clusters> {
  if (cluster === undefined && !fields.includes("cluster")) return new Map();
  const clusters = await (await import("../networks/current.js")).readPaperClusters(context);
  if (cluster !== undefined && ![...clusters.values()].includes(cluster)) {
    context.warn(`There is no cluster ${cluster}. ${context.commandLine("read", "clusters")} lists them.`);
  }
  return clusters;
}

async function buildFilter(flags: Input, library: LibraryReader, clusters: Clusters): Promise<PaperFilter> {
  return {
    title: flags.query,
    text: flags.text,
    status: flags.status,
    isSeed: flags.seeds || flags.candidates ? Boolean(flags.seeds) : undefined,
    year: flags.year,
    ids:
      flags.cluster === undefined ? undefined : [...clusters.keys()].filter((id) => clusters.get(id) === flags.cluster),
    keys: flags.ids && (await findNamedPapers(library, flags.ids)).map(({ key }) => key),
  };
}

/** Scoring relevance reads the whole library, so it is done at most once, and only if needed. */
function lazyRelevance(library: LibraryReader): () => Promise<RelevanceScores> {
  let relevance: Promise<RelevanceScores> | undefined;
  return () => {
    relevance ??= import("../ranking/rank.js").then(({ rankPapers }) => rankPapers(library));
    return relevance;
  };
}

/**
 * Reads the papers that `--sort`, `--offset` and `--limit` select. The store cannot sort by relevance, so that is done
 * here.
 */
async function readPage(
  { sort, limit, offset }: Input,
  library: LibraryReader,
  filter: PaperFilter,
  fields: PaperField[],
  relevance: () => Promise<RelevanceScores>,
): Promise<(PaperRef & Row)[]> {
  if (sort !== "scent") return library.papers.list(fields, filter, { sort, limit: limitToNumber(limit), offset });
  const { ranked, rankKeys } = await relevance();
  const page = rankKeys(await library.papers.keys(filter)).subarray(offset, offset + limitToNumber(limit));
  return ranked(await library.papers.list(fields, { keys: [...page] }));
}

/** The fewest bytes that a paper takes in the JSON result: the length of `{"year":2020},`. */
const SMALLEST_PAPER = 14;

/** Reads no more papers than could fit in `--max-bytes`, which the pipeline applies afterwards. */
function limitToBytes(flags: Input & { max_bytes?: number | "all" }): Input {
  const most = Math.ceil(limitToNumber(flags.max_bytes) / SMALLEST_PAPER);
  return most < limitToNumber(flags.limit) ? { ...flags, limit: most } : flags;
}

export default defineListing({
  name: "read list",
  summary: "List papers",
  details: `A retracted paper carries is_retracted: true, whatever the fields. ${WHERE_HELP}`,
  examples: [
    "b2g read list --status candidate --sort scent --fields id,title,scent,why --limit 20",
    'b2g read list --where "peat AND year:2010.." --fields cite_key,title,snippet --max-bytes 8000',
  ],
  input,
  output: z.object({
    papers: z.array(paper),
    count: z.int().describe("How many papers match, before --limit and --offset"),
    ...truncation,
  }),
  effects: READS,
  listing: { lists: ["papers"], offset: "own" },

  check({ seeds, candidates }) {
    if (seeds && candidates)
      throw usageError("--seeds and --candidates exclude each other. Give one.", { fix: ["read", "list", "--help"] });
  },

  async run(given, context) {
    const flags = limitToBytes(given);
    const clusters = await readClusters(flags, context);
    const where = await prepareWhere(flags.where, context);
    return context.read(async (library) => {
      const filter = { ...(await buildFilter(flags, library, clusters)), where };
      const stored = flags.fields.filter((field): field is PaperField => field !== "id" && field in PAPER_FIELDS);
      const relevance = lazyRelevance(library);
      const rows = await readPage(flags, library, filter, distinct([...stored, "is_retracted"]), relevance);
      const count =
        flags.offset === 0 && rows.length < limitToNumber(flags.limit)
          ? rows.length
          : await library.papers.count(filter);
      const keys = rows.map(({ key }) => key);
      const hits = groupBy(
        flags.fields.includes("records") ? await library.papers.searchHits(keys) : [],
        ({ paper }) => paper,
      );

      const scores = flags.fields.includes("scent") ? keys.map((await relevance()).score) : [];
      const reasons = flags.fields.includes("why") ? await (await relevance()).why(keys) : [];

      const entered = await readReviewFields(library, keys, flags.fields);
      const citationKeys = flags.fields.includes("cite_key")
        ? await library.papers.citationKeys(rows.map(({ id }) => id))
        : undefined;
      const snippets = flags.fields.includes("snippet") ? await readSnippets(library, rows, filter) : [];

      const papers = rows.map((row, at): Row => {
        const whole: Row = {
          ...row,
          ...entered[at],
          scent: scores[at],
          why: reasons[at],
          cite_key: citationKeys?.get(row.id),
          snippet: snippets[at],
          cluster: clusters.get(row.id) ?? null,
          records: (hits.get(row.key) ?? []).map(({ source, index }) => ({ source, index })),
        };
        const fields = row.is_retracted ? [...flags.fields, "is_retracted" as const] : flags.fields;
        return Object.fromEntries(fields.map((field) => [field, whole[field]]));
      });
      return { papers, count, ...truncatedIf(flags.offset + papers.length < count) };
    });
  },
});
