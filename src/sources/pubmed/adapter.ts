import type {
  FetchContext,
  NativeQuery,
  SearchPlan,
  SearchQuery,
  TypedSearch,
  WorkIndex,
} from "../../service/fetching/ports.js";
import type { FetchRun } from "../http/run.js";
import { PUBMED, type Session } from "./api.js";
import { fetchCiters, listReferences } from "./links.js";
import { toPubmedTerm } from "./query.js";
import { lookUp } from "./records.js";
import { search } from "./search.js";

export function readSearch(typed: TypedSearch): NativeQuery {
  const { term, report } = toPubmedTerm(typed);
  return { native: term, notes: report };
}

export const planSearch = (query: SearchQuery): SearchPlan => ({
  executed_query: (query as NativeQuery).native,
  translation_report: [...(query.notes ?? [])],
  credits: 0,
});

export function open(run: FetchRun, context: FetchContext): WorkIndex {
  const session: Session = { ...context, client: run.connect(PUBMED, context) };
  return {
    search: (query, most) => search(session, (query as NativeQuery).native, most),
    lookUp: (names) => lookUp(session, names),
    listReferences: (works) => listReferences(session, works),
    listCiters: (works, limits) => fetchCiters(session, works, limits),
  };
}
