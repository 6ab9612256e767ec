// Translates a user's search into OpenAlex queries, with a report of what had to change.
import { distinct, groupBy } from "../../../domain/common/collections.js";
import { dataError, subcodeError } from "../../../domain/common/errors.js";
import { formatList } from "../../../domain/common/text.js";
import {
  allOf,
  type Equation,
  type Expression,
  hasWildcard,
  listLeaves,
  listTerms,
  needsTerm,
} from "../../../domain/query/search/expression.js";
import { createMatcher, isStemmed } from "../../../domain/query/search/match.js";
import type { SourceRecord } from "../../../domain/records/record.js";
import type { SearchQuery } from "../../../service/fetching/ports.js";
import { LONG_PHRASES, MOST_QUERIES, QUERY_BYTES } from "../limits.js";
import { formatQueryString, INCLUDE_RETRACTED, type Parameters } from "../request.js";
import { approximate } from "./approximate.js";
import {
  type ClauseField,
  findSingleField,
  splitIntoBranches,
  splitLargestOrGroup,
  tooManyQueriesError,
} from "./branches.js";
import { buildFacetFilters, buildYearFilters } from "./filters.js";
import { render } from "./render.js";

/**
 * One OpenAlex query. `titleFilter` is the part of the search that OpenAlex cannot run, which we apply to the titles
 * that it returns.
 */
export type Query = { parameters: Parameters; titleFilter?: { text: string; keeps(record: SourceRecord): boolean } };
export type Translation = { queries: Query[]; report: string[] };

/** Builds the search parameters for a branch's title clauses and title-and-abstract clauses. */
function buildTextQuery(
  clauses: Map<ClauseField | undefined, Expression[]>,
  stemmed: boolean,
  report: Set<string>,
): Query {
  const [title, text] = [clauses.get("title") ?? [], clauses.get("text") ?? []];
  const form = stemmed ? "" : ".exact";
  const query: Query = { parameters: {} };
  // OpenAlex needs a positive term in each search parameter. If the title-and-abstract clauses only exclude, repeat the
  // title terms there: whatever matches in the title also matches in title and abstract.
  const textClauses = text.some(needsTerm) ? text : [...title.filter(needsTerm), ...text];
  if (text.length > 0) query.parameters[`search.title_and_abstract${form}`] = render(allOf(textClauses));
  if (title.some(needsTerm)) query.parameters[`search.title${form}`] = render(allOf(title));
  else if (title.length > 0) {
    query.titleFilter = { text: render(allOf(title)), keeps: createMatcher(allOf(title), stemmed) };
    report.add(
      `OpenAlex cannot exclude by title alone, so ${query.titleFilter.text} is applied to the titles that it returns.`,
    );
  }
  return query;
}

/** The queries for one branch: several if it is too long or its years have gaps, and none if it can match nothing. */
function translateBranch(branch: Expression[], stemmed: boolean, report: Set<string>): Query[] {
  const clauses = groupBy(branch, findSingleField);
  const { parameters, titleFilter } = buildTextQuery(clauses, stemmed, report);
  const longPhrases = branch.flatMap(listTerms).filter((term) => term.text.length > LONG_PHRASES.length);
  const excess = Math.max(formatQueryString(parameters).length / QUERY_BYTES, longPhrases.length / LONG_PHRASES.most);
  if (excess > 1) {
    const parts = splitLargestOrGroup(
      { kind: "and", parts: branch.filter((clause) => listTerms(clause).length > 0) },
      Math.ceil(excess),
    );
    if (!parts) {
      throw subcodeError(
        "QUERY_TOO_COMPLEX",
        "The equation is too long for OpenAlex and has no OR group to split. Shorten it.",
      );
    }
    report.add("The equation is too long for one request, so its widest OR groups are split.");
    const limits = branch.filter((clause) => listTerms(clause).length === 0);
    return translateBranches(
      parts.map((part) => [...("parts" in part ? part.parts : [part]), ...limits]),
      stemmed,
      report,
    );
  }
  const [types, languages] = (["type", "language"] as const).map((name) =>
    buildFacetFilters(name, clauses.get(name) ?? []),
  );
  if (types.length === 0 || languages.length === 0) return [];
  return buildYearFilters(clauses.get("years") ?? []).map((dates) => {
    const filter = [...dates, ...types[0], ...languages[0]].join(",");
    return { parameters: { ...parameters, ...(filter && { filter }), ...INCLUDE_RETRACTED }, titleFilter };
  });
}

function translateBranches(branches: Expression[][], stemmed: boolean, report: Set<string>): Query[] {
  const queries: Query[] = [];
  for (const branch of branches) {
    queries.push(...translateBranch(branch, stemmed, report));
    if (queries.length > MOST_QUERIES) throw tooManyQueriesError();
  }
  return queries;
}

/** Notes for the report on how OpenAlex treats wildcards, phrases, languages and types. */
function listCaveats(expression: Expression): string[] {
  const terms = listTerms(expression);
  const wildcards = distinct(terms.map((term) => term.text).filter(hasWildcard));
  const kinds = new Set(listLeaves(expression).map((leaf) => leaf.kind));
  return [
    wildcards.length > 0
      ? `A wildcard (${formatList(wildcards, 3)}) needs the exact search, which stems no word, so a singular no longer finds its plural.`
      : terms.some((term) => term.quoted) &&
        "OpenAlex stems words, also inside quotes. A short phrase that holds a stop word is matched as typed instead.",
    kinds.has("language") && "OpenAlex guesses languages; a work for which it has none is in no language.",
    kinds.has("type") && "Document types are OpenAlex's own: article leaves out reviews and conference papers.",
  ].filter((caveat) => caveat !== false);
}

function translateEquation(equation: Equation): Translation {
  const report = new Set(equation.notes);
  const expression = approximate(equation, report);
  const queries = translateBranches(splitIntoBranches(expression), isStemmed(expression), report);
  if (queries.length === 0) throw dataError("The limits by year, type or language exclude each other. Widen one.");
  if (queries.length > 1) report.add(`It runs as ${queries.length} searches, each paid for, whose results are united.`);
  return { queries, report: [...report, ...listCaveats(equation.expression)] };
}

export const translate = (searchQuery: SearchQuery): Translation =>
  "native" in searchQuery
    ? { queries: [{ parameters: { filter: searchQuery.native, ...INCLUDE_RETRACTED } }], report: [] }
    : translateEquation(searchQuery);

function formatQuery({ parameters, titleFilter }: Query): string {
  const sent = Object.entries(parameters).map(([name, value]) => `${name}=${value}`);
  return sent.join("&") + (titleFilter ? `, then in titles: ${titleFilter.text}` : "");
}

/** The queries as they are sent, one a line, without the paging parameters and before percent-encoding. */
export const formatExecutedQuery = ({ queries }: Translation): string => queries.map(formatQuery).join("\n");
