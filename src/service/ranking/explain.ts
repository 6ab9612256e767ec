import { familyName } from "../../domain/authors/names.js";
import { distinct } from "../../domain/common/collections.js";
import { indexKeys } from "../../domain/common/sparse-rows.js";
import { shorten } from "../../domain/common/text.js";
import type { Relevance, RelevanceInput } from "../../domain/ranking/relevance.js";
import { createEvidenceFinder, describeEvidence } from "../../domain/ranking/why.js";
import type { LibraryReader } from "../ports.js";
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

/** The text of a paper in which the words of its explanation are looked up. */
export type PaperText = { key: number; title: string | null; abstract?: string | null };

/** Returns a function that explains the score of a paper with one of these keys. It works with the library closed. */
export async function createExplainer(
  library: LibraryReader,
  { source, input, relevance, noun }: Ranking,
  keys: readonly number[],
): Promise<(paper: PaperText) => string> {
  const indexes = indexKeys(source.keys);
  const { findMostCoupled, findEvidence } = createEvidenceFinder(input, relevance);
  const coupled = keys.map((key) => findMostCoupled(indexes[key])).filter((found) => found !== undefined);
  const citations = await formatCitations(
    library,
    coupled.map(({ relevantPaper }) => source.keys[relevantPaper]),
  );
  const getCitation = (relevantPaper: number): string => citations.get(source.keys[relevantPaper]) ?? "";
  return ({ key, title, abstract }) => {
    // The words that tell accepted from rejected papers, such as a study design, are often only in the abstract.
    const text = `${title ?? ""} ${(input.pairs && abstract) ?? ""}`;
    return describeEvidence(findEvidence(indexes[key], text), noun, getCitation);
  };
}
