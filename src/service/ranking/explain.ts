import { familyName } from "../../domain/authors/names.js";
import { distinct } from "../../domain/common/collections.js";
import { shorten } from "../../domain/common/text.js";
import type { Relevance, RelevanceInput } from "../../domain/ranking/relevance.js";
import { createEvidenceFinder, describeEvidence } from "../../domain/ranking/why.js";
import type { LibraryReader } from "../ports.js";
import { indexByKey } from "./input.js";
import type { RankingData } from "./ports.js";

/** A short citation for each paper: `Dask 2009`, or the start of the title if no author is known. */
async function formatCitations(library: LibraryReader, keys: number[]): Promise<Map<number, string>> {
  const papers = await library.papers.list(["authors", "year", "title"], { keys: distinct(keys) });
  return new Map(
    papers.map(({ key, id, authors: [name], year, title }) => {
      const subject = name ? familyName({ name }) : title ? `"${shorten(title, 40)}"` : id;
      return [key, year === null ? subject : `${subject} ${year}`];
    }),
  );
}

export type Ranking = {
  source: RankingData;
  input: RelevanceInput;
  relevance: Relevance;
  /** What to call a known relevant paper, such as `accepted paper`. */
  noun: string;
};

/** Explains the scores of the papers with these keys. Returns the explanations by key. */
export async function explainScores(
  library: LibraryReader,
  { source, input, relevance, noun }: Ranking,
  keys: readonly number[],
): Promise<Map<number, string>> {
  const indexes = indexByKey(source);
  const findEvidence = createEvidenceFinder(input, relevance);
  // The words that tell accepted from rejected papers, such as a study design, are often only in the abstract.
  const papers: { key: number; title: string | null; abstract?: string | null }[] = await (input.pairs
    ? library.papers.list(["title", "abstract"], { keys })
    : library.papers.list(["title"], { keys }));
  const found = papers.map(({ key, title, abstract }) =>
    findEvidence(indexes[key], `${title ?? ""} ${abstract ?? ""}`),
  );
  const coupled = found.flatMap(({ coupled }) => (coupled ? source.keys[coupled.relevantPaper] : []));
  const citations = await formatCitations(library, coupled);
  const getCitation = (relevantPaper: number): string => citations.get(source.keys[relevantPaper]) ?? "";
  return new Map(papers.map(({ key }, at) => [key, describeEvidence(found[at], noun, getCitation)]));
}
