import type { FetchContext, SearchPlan, SearchQuery, TypedSearch, WorkIndex } from "../../service/fetching/ports.js";
import type { FetchRun } from "./run.js";

/** What the `adapter.ts` of an index's folder exports. The two search functions are for an index that can search. */
export type Adapter = {
  open(run: FetchRun, context: FetchContext): WorkIndex;
  readSearch?(typed: TypedSearch): SearchQuery;
  planSearch?(query: SearchQuery, most: number, local: boolean): SearchPlan;
};
