import { selectRows } from "../../domain/common/sparse-rows.js";
import { formatCount, formatNumber } from "../../domain/common/text.js";
import type { NetworkSpec } from "../../domain/networks/build-options.js";
import type { Context } from "../pipeline/context.js";
import type { Corpus } from "./corpus.js";

/** Says how much of the data a term map or a co-citation of names rests on, unless that is all of it. */
export function describeCoverage(
  { name, kind }: NetworkSpec,
  papers: Int32Array,
  corpus: Corpus,
  context: Context,
): string | undefined {
  if (kind === "term_cooccurrence") {
    const having = papers.filter((paper) => corpus.abstracts[paper] !== null).length;
    if (having === papers.length) return undefined;
    return `${name}: ${formatNumber(having)} of ${formatCount(papers.length, "paper")} have an abstract. The others count by their titles.`;
  }
  if (kind !== "author_cocitation" && kind !== "source_cocitation") return undefined;
  const isAuthors = kind === "author_cocitation";
  const { ofWorks } = corpus.cited[isAuthors ? "authors" : "sources"];
  const cited = selectRows(corpus.references.ofPapers, papers).items;
  const named = cited.filter((work) => ofWorks[work] >= 0).length;
  if (named === cited.length && !isAuthors) return undefined;
  return [
    `${name}: ${formatNumber(named)} of ${formatCount(cited.length, "reference")} name ${isAuthors ? "an author" : "a source"}.`,
    isAuthors && "Only first authors count, by family name and first initial, so namesakes are one node.",
    named < cited.length / 2 &&
      `${context.commandLine("seed", "--resolve")} names the most cited works (--cited says how many).`,
  ]
    .filter(Boolean)
    .join(" ");
}
