import * as z from "zod";
import { sequence } from "../../domain/common/sparse-rows.js";
import { computeRelevance } from "../../domain/ranking/relevance.js";
import { STATUSES } from "../../domain/records/decision.js";
import { defineListing, READS } from "../pipeline/command.js";
import { limit, limitToNumber, paperNames } from "../pipeline/flags.js";
import { truncatedIf, truncation } from "../pipeline/truncation.js";
import { createExplainer } from "../ranking/explain.js";
import { buildRelevanceInput, readRankingData } from "../ranking/input.js";
import { findNamedPapers } from "./named-papers.js";

const paper = z.object({
  id: z.string(),
  title: z.string().nullable(),
  year: z.int().nullable(),
  score: z.number().describe("Similarity to the given papers, from 0 to 1"),
  why: z.string().describe("The counts behind the score, in words"),
  curation_status: z.enum(STATUSES),
  is_retracted: z.literal(true).optional(),
});

export default defineListing({
  name: "read related",
  summary: "List the papers closest to the given ones",
  details: "Compares words and citation links within the library, whatever was decided. To find new papers, use chain.",
  examples: ["b2g read related --ids 10.5555/fen.7 --limit 5"],
  input: z.object({
    ids: paperNames("The papers to compare with"),
    limit: limit("At most this many papers", 0).default(10),
  }),
  output: z.object({
    papers: z.array(paper).describe("Closest first"),
    count: z.int().describe("How many papers have anything in common with the given ones"),
    ...truncation,
  }),
  effects: READS,
  listing: { lists: ["papers"], offset: "after" },

  run: (flags, context) =>
    context.read(async (library) => {
      const given = new Set((await findNamedPapers(library, flags.ids)).map(({ key }) => key));
      const source = await readRankingData(library);
      const isRelevant = source.keys.map((key) => Number(given.has(key)));
      const examples = { isRelevant, isRejected: new Int32Array(isRelevant.length), areAccepted: false };
      const input = await buildRelevanceInput(library, source, examples);
      const relevance = computeRelevance(input);
      const { scores } = relevance;
      const related = sequence(scores.length)
        .filter((index) => scores[index] > 0 && !isRelevant[index])
        .sort((a, b) => scores[b] - scores[a] || a - b);

      const shown = [...related.subarray(0, limitToNumber(flags.limit))];
      const keys = shown.map((index) => source.keys[index]);
      const explain = await createExplainer(library, { source, input, relevance, noun: "given paper" }, keys);
      const rows = await library.papers.list(["title", "year", "curation_status", "is_retracted"], { keys });
      const byKey = new Map(rows.map((row) => [row.key, row]));
      const papers = keys.map((key, at) => {
        const { id, title, year, curation_status, is_retracted } = byKey.get(key) as (typeof rows)[number];
        const why = explain({ key, title });
        return {
          id,
          title,
          year,
          score: scores[shown[at]],
          why,
          curation_status,
          is_retracted: is_retracted || undefined,
        };
      });
      return { papers, count: related.length, ...truncatedIf(papers.length < related.length) };
    }),
});
