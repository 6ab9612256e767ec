// Works out offline what a command would send to OpenAlex and what that would cost.
import { sumBy } from "../../domain/common/collections.js";
import type { Equation } from "../../domain/query/search/expression.js";
import { isStemmed } from "../../domain/query/search/match.js";
import type { CitationTarget, CiterLimits, SearchPlan, SearchQuery } from "../../service/fetching/ports.js";
import { countCiterPages } from "./citer-batches.js";
import { MOST_OR_VALUES, PRICE } from "./limits.js";
import { render } from "./query/render.js";
import { formatExecutedQuery, translate } from "./query/translate.js";
import { buildListRequest, countPages } from "./request.js";

function planLocal({ expression, notes }: Equation): SearchPlan {
  const forms = isStemmed(expression)
    ? "matches singular and plural, where OpenAlex stems further and drops stop words"
    : "matches words exactly, because of the wildcard";
  const difference = `The local search ${forms}. It puts the most cited works first, not the most relevant.`;
  return { executed_query: render(expression, { tags: true }), translation_report: [...notes, difference], credits: 0 };
}

export function planSearch(searchQuery: SearchQuery, most: number, local: boolean): SearchPlan {
  if (local && !("native" in searchQuery)) return planLocal(searchQuery);
  const translation = translate(searchQuery);
  const pagePrice = sumBy(translation.queries, ({ parameters }) => PRICE[buildListRequest(parameters, {}).kind]);
  return {
    executed_query: formatExecutedQuery(translation),
    translation_report: translation.report,
    credits: pagePrice * countPages(most),
  };
}

/** Estimates the credits to look up `lookUps` works and fetch the citers of `cited`. A single look-up is free. */
export const estimate = (
  lookUps: number,
  cited: readonly CitationTarget[] = [],
  limits: CiterLimits = { most: Infinity },
): number => PRICE.list * ((lookUps > 1 ? Math.ceil(lookUps / MOST_OR_VALUES) : 0) + countCiterPages(cited, limits));
