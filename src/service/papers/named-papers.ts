import { distinctBy } from "../../domain/common/collections.js";
import { dataError } from "../../domain/common/errors.js";
import { formatList } from "../../domain/common/text.js";
import type { PaperRef } from "../../domain/records/paper.js";
import type { LibraryReader } from "../ports.js";

/** Finds the papers that the user named by id, without repeats. Throws if an id matches no paper, or several. */
export async function findNamedPapers(library: LibraryReader, names: readonly string[]): Promise<PaperRef[]> {
  const matches = await library.papers.locate(names);
  const unknown = names.filter((_, at) => matches[at].length === 0);
  if (unknown.length > 0) {
    throw dataError(
      `No paper in the library is named ${formatList(unknown)}. Give a paper id, DOI, OpenAlex id or PMID.`,
      {
        fix: ["read", "list", "--fields", "id,doi,source_id,title", "--limit", "20"],
        data: { not_found: unknown },
      },
    );
  }
  const ambiguous = matches.findIndex((papers) => papers.length > 1);
  if (ambiguous !== -1) {
    const ids = matches[ambiguous].map((paper) => paper.id);
    throw dataError(
      `${names[ambiguous]} names ${ids.length} papers: ${formatList(ids, 20)}. Give the id of the one you mean.`,
      {
        fix: ["read", "list", "--ids", ...ids.slice(0, 20)],
        data: { matches: ids },
      },
    );
  }
  return distinctBy(matches.flat(), (paper) => paper.key);
}
