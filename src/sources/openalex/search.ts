import { sumOf } from "../../domain/common/collections.js";
import { failure } from "../../domain/common/errors.js";
import { grouped } from "../../domain/common/text.js";
import type { Matches, SearchQuery, Work } from "../../service/fetching/ports.js";
import { KEY_PAGE, PAGING_DEPTH } from "./limits.js";
import { Paginator } from "./paginator.js";
import { translate } from "./query/translate.js";
import { absorb, type Session } from "./session.js";

const needsKey = (count: number): Error =>
  failure(
    "AUTH_REQUIRED",
    `The search has ${grouped(count)} matches, and past ${grouped(PAGING_DEPTH)} OpenAlex needs a key. Set ` +
      `OPENALEX_API_KEY (keys are free at ${KEY_PAGE}), narrow the search, or give --max-results ${PAGING_DEPTH} ` +
      "(max_results in a spec file).",
    { data: { total_matches: count } },
  );

/** The first `most` matches. Searches go one at a time; united ones take turns, so that a cap treats them alike. */
export async function search(session: Session, question: SearchQuery, most: number): Promise<Matches> {
  const parts = translate(question).queries.map(({ parameters, residue }) => ({
    walk: new Paginator(session.client, parameters, "native" in question ? "native" : "list"),
    keeps: residue?.keeps,
  }));
  const found = new Map<string, Work>();
  const unseen = (): number => sumOf(parts, ({ walk }) => (walk.done ? 0 : Math.max(1, walk.count - walk.works.size)));

  do {
    const pages: Work[][] = [];
    for (const { walk, keeps } of parts.filter(({ walk }) => !walk.done)) {
      pages.push((await walk.next()).filter((work) => keeps?.(work) ?? true));
      if (!walk.reaches(most)) throw needsKey(walk.count);
    }
    for (let rank = 0; pages.some((page) => rank < page.length); rank++) {
      for (const work of pages.flatMap((page) => page[rank] ?? [])) found.set(work.openalex, work);
    }
    session.progress({
      label: "Searching",
      done: Math.min(found.size, most),
      total: Math.min(found.size + unseen(), most),
    });
  } while (found.size < most && unseen() > 0);

  for (const { walk } of parts) absorb(session, walk);
  const isPlain = parts.length === 1 && !parts[0].keeps;
  const total = isPlain ? Math.max(parts[0].walk.count, found.size) : found.size + unseen();
  return {
    works: [...found.values()].slice(0, most),
    total,
    exact: isPlain || unseen() === 0,
  };
}
