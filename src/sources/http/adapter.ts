import type { FetchContext, SearchPlan, SearchQuery, TypedSearch, WorkIndex } from "../../service/fetching/ports.js";
import type { Run } from "./run.js";

/** What the `adapter.ts` of an index's folder exports. The two search functions are for an index that can search. */
export type Adapter = {
  open(run: Run, context: FetchContext): WorkIndex;
  readSearch?(typed: TypedSearch): SearchQuery;
  planSearch?(query: SearchQuery, most: number, local: boolean): SearchPlan;
};
