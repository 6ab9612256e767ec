// The screening page's own queries. They pass through the pipeline like any command, but are not on the command line.
import * as z from "zod";
import { distinctBy, sumBy } from "../../../domain/common/collections.js";
import { compareText } from "../../../domain/common/text.js";
import { STAGES } from "../../../domain/records/decision.js";
import { tagKey } from "../../../domain/studies/tags.js";
import { findNamedPapers } from "../../papers/named-papers.js";
import { type Command, defineQuery, READS } from "../../pipeline/command.js";
import { actor, choice, integer, paperNames } from "../../pipeline/flags.js";
import type { LibraryReader } from "../../ports.js";
import { rankPapers } from "../../ranking/rank.js";
import { readProtocolOrDefault } from "../protocol/protocol.js";
import { readOwnVotes } from "./own-votes.js";
import { hasReached, readPagePapers } from "./papers.js";
import {
  LARGEST_BATCH,
  type PaperBatch,
  type PaperList,
  type Queue,
  type RecallCounts,
  VOTE_FILTERS,
} from "./ports.js";
import { searchPapers } from "./search.js";

const queueInput = z.object({
  by: actor(),
  stage: choice(STAGES, "The stage"),
  limit: integer("How many", 1, LARGEST_BATCH),
});
const listInput = queueInput.extend({
  search: z.string().max(500),
  filter: z.enum(VOTE_FILTERS),
  tag: z.string(),
  offset: integer("How many to skip"),
});

async function readQueue({ by, stage, limit }: z.output<typeof queueInput>, library: LibraryReader): Promise<Queue> {
  const awaiting = await library.votes.awaitingVote(stage, by);
  const relevance = await rankPapers(library, by);
  const best = relevance.ranked(awaiting.map((key) => ({ key }))).slice(0, limit);
  const keys = best.map(({ key }) => key);
  const explanations = await relevance.why(keys);
  const reached = (await library.papers.countByStatus()).filter((group) => hasReached(group, stage));
  return {
    protocol: await readProtocolOrDefault(library),
    papers: (await readPagePapers(library, keys)).map((paper, at) => ({ ...paper, why: explanations[at] })),
    count: awaiting.length,
    total: sumBy(reached, ({ papers }) => papers),
  };
}

/** Lists the papers at a stage, with the one that this person voted on last at the top. */
async function readList(query: z.output<typeof listInput>, library: LibraryReader): Promise<PaperList> {
  const { by, stage, filter, tag, offset, limit } = query;
  const protocol = await readProtocolOrDefault(library);
  const states = Array.from(await library.papers.keys(), await library.screening.states());
  const reached = states.filter((paper) => hasReached(paper, stage));
  const own = await readOwnVotes(library, protocol, reached, stage, by);
  const open = new Set(await library.votes.awaitingVote(stage, by));
  const matchesSearch = await searchPapers(library, query.search);
  const getAnnotations = await library.studies.annotations();

  const matchesFilter = (key: number): boolean => {
    if (filter === "all") return true;
    if (filter === "open") return open.has(key);
    return filter === "voted" ? own.has(key) : own.get(key)?.vote.choice === filter;
  };
  const hasTag = (key: number): boolean => !tag || getAnnotations(key).tags.map(tagKey).includes(tagKey(tag));
  const getRun = (key: number): number => own.get(key)?.run ?? 0;
  const matching = reached
    .filter(({ key }) => matchesFilter(key) && matchesSearch(key) && hasTag(key))
    .sort((a, b) => getRun(b.key) - getRun(a.key) || compareText(a.id, b.id));
  const keys = matching.slice(offset, offset + limit).map(({ key }) => key);
  const papers = (await readPagePapers(library, keys)).map((paper, at) => {
    const vote = own.get(keys[at])?.vote ?? null;
    return { ...paper, vote, isClosed: !vote && !open.has(keys[at]) };
  });
  const tags = distinctBy(
    reached.flatMap(({ key }) => getAnnotations(key).tags),
    tagKey,
  ).sort(compareText);
  return { protocol, papers, count: matching.length, tags };
}

async function readNamedPapers({ ids }: { ids: string[] }, library: LibraryReader): Promise<PaperBatch> {
  const keys = (await findNamedPapers(library, ids)).map(({ key }) => key);
  const papers = await readPagePapers(library, keys);
  return { protocol: await readProtocolOrDefault(library), papers, count: papers.length };
}

async function readRecallCounts(_: object, { votes }: LibraryReader): Promise<RecallCounts> {
  const { accepted, undecided } = await votes.screeningOrder();
  return { read: accepted.length, undecided, found: accepted.flatMap((isAccepted, at) => (isAccepted ? at + 1 : [])) };
}

const definePageQuery = <Input extends z.ZodObject>(
  name: string,
  input: Input,
  read: (input: z.output<Input>, library: LibraryReader) => Promise<object>,
): Command =>
  defineQuery({
    name,
    summary: "Read data for the screening page",
    examples: [],
    input,
    output: z.custom<object>(),
    effects: READS,
    run: (given, context) => context.read((library) => read(given, library)),
  });

export const PAGE_QUERIES: readonly Command[] = [
  definePageQuery("page queue", queueInput, readQueue),
  definePageQuery("page list", listInput, readList),
  definePageQuery("page papers", z.object({ ids: paperNames("The papers") }), readNamedPapers),
  definePageQuery("page recall", z.object({}), readRecallCounts),
];
