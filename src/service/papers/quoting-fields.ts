// The fields of `read list` with which an agent quotes and cites a paper: `snippet` and `cite_key`.
import * as z from "zod";
import type { PaperRef } from "../../domain/records/paper.js";
import type { LibraryReader } from "../ports.js";
import type { PaperFilter } from "./ports.js";

export const QUOTING_FIELDS = {
  cite_key: z.string().describe("Its key in the BibTeX export"),
  snippet: z
    .string()
    .nullable()
    .describe("The words around the first match of --where or --text; else the abstract's opening"),
};

/** In the order of `papers`, which `filter` selected. */
export async function readSnippets(
  library: LibraryReader,
  papers: readonly PaperRef[],
  filter: PaperFilter,
): Promise<(string | null)[]> {
  const { createSnippetFinder } = await import("../../domain/query/filter/snippet.js");
  const findSnippet = createSnippetFinder(filter.where, [filter.text ?? [], filter.title ?? []].flat());
  const texts = await library.papers.list(["title", "abstract", "keywords"], { keys: papers.map(({ key }) => key) });
  const snippets = new Map(texts.map((paper) => [paper.key, findSnippet(paper)]));
  return papers.map(({ key }) => snippets.get(key) ?? null);
}
