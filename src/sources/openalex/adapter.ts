import { parseEquation } from "../../domain/query/search/parse.js";
import type { FetchContext, SearchQuery, TypedSearch, WorkIndex } from "../../service/fetching/ports.js";
import { SINGLE_LOOKUPS } from "../http/limits.js";
import type { FetchRun } from "../http/run.js";
import { OPENALEX } from "./api.js";
import { fetchCiters } from "./citers.js";
import { describe, findByTitle, lookUp, withAllAuthors } from "./look-up.js";
import { search } from "./search.js";
import type { Session } from "./session.js";

export { planSearch } from "./plan.js";

export const readSearch = ({ text, native, limits }: TypedSearch): SearchQuery =>
  native && text.trim() ? { native: text.trim() } : parseEquation(text, limits);

export function open(run: FetchRun, context: FetchContext): WorkIndex {
  const session: Session = {
    ...context,
    client: run.connect(OPENALEX, context),
    merged: new Map(),
    truncatedAuthorLists: new Set(),
    singleLookupsLeft: SINGLE_LOOKUPS,
    reservedForIds: run.request.reserveLookupsForIds ? SINGLE_LOOKUPS / 2 : 0,
  };
  return {
    search: (searchQuery, most) => search(session, searchQuery, most),
    lookUp: (names) => lookUp(session, names),
    findByTitle: ({ title }) => findByTitle(session, title),
    describe: (ids) => describe(session, ids),
    citers: (cited, limits) => fetchCiters(session, cited, limits),
    withAllAuthors: (works) => withAllAuthors(session, works),
  };
}
