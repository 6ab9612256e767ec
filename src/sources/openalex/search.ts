import { sumBy } from "../../domain/common/collections.js";
import { subcodeError } from "../../domain/common/errors.js";
import { formatNumber } from "../../domain/common/text.js";
import type { Matches, SearchQuery, Work } from "../../service/fetching/ports.js";
import { KEY_PAGE, PAGING_DEPTH } from "./limits.js";
import { Paginator } from "./paginator.js";
import { translate } from "./query/translate.js";
import { recordListDetails, type Session } from "./session.js";

const keyRequiredError = (count: number): Error =>
  subcodeError(
    "AUTH_REQUIRED",
    `The search has ${formatNumber(count)} matches, and past ${formatNumber(PAGING_DEPTH)} OpenAlex needs a key. Set ` +
      `OPENALEX_API_KEY (keys are free at ${KEY_PAGE}), narrow the search, or give --max-results ${PAGING_DEPTH} ` +
      "(max_results in a spec file).",
    { data: { total_matches: count } },
  );

/**
 * Fetches the first `most` matches of a search, one request at a time. If the search needs several queries, their
 * results are interleaved, so that the cap cuts them all equally.
 */
export async function search(session: Session, searchQuery: SearchQuery, most: number): Promise<Matches> {
  const parts = translate(searchQuery).queries.map(({ parameters, titleFilter }) => ({
    paginator: new Paginator(session.client, parameters, "native" in searchQuery ? "native" : "list"),
    keeps: titleFilter?.keeps,
  }));
  const found = new Map<string, Work>();
  const countUnfetched = (): number =>
    sumBy(parts, ({ paginator }) => (paginator.done ? 0 : Math.max(1, paginator.count - paginator.works.size)));

  do {
    const pages: Work[][] = [];
    for (const { paginator, keeps } of parts.filter(({ paginator }) => !paginator.done)) {
      pages.push((await paginator.next()).filter((work) => keeps?.(work) ?? true));
      if (!paginator.prepareToFetch(most)) throw keyRequiredError(paginator.count);
    }
    for (let rank = 0; pages.some((page) => rank < page.length); rank++) {
      for (const work of pages.flatMap((page) => page[rank] ?? [])) found.set(work.openalex, work);
    }
    session.progress({
      label: "Searching",
      done: Math.min(found.size, most),
      total: Math.min(found.size + countUnfetched(), most),
    });
  } while (found.size < most && countUnfetched() > 0);

  for (const { paginator } of parts) {
    recordListDetails(session, paginator);
    session.noteShortfall(paginator.findShortfall(most));
  }
  const isSingleQuery = parts.length === 1 && !parts[0].keeps;
  const total = isSingleQuery ? Math.max(parts[0].paginator.count, found.size) : found.size + countUnfetched();
  return {
    works: [...found.values()].slice(0, most),
    total,
    exact: isSingleQuery || countUnfetched() === 0,
  };
}
