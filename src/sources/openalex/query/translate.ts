import { distinct, groupBy } from "../../../domain/common/collections.js";
import { dataError, failure } from "../../../domain/common/errors.js";
import { listed } from "../../../domain/common/text.js";
import {
  allOf,
  type Equation,
  type Expression,
  hasWildcard,
  leavesOf,
  needsTerm,
  termsIn,
} from "../../../domain/query/search/expression.js";
import { isStemmed, matcher } from "../../../domain/query/search/match.js";
import type { SourceRecord } from "../../../domain/records/record.js";
import type { SearchQuery } from "../../../service/fetching/ports.js";
import { LONG_PHRASES, MOST_QUERIES, QUERY_BYTES } from "../limits.js";
import { type Parameters, queryString, RETRACTED_TOO } from "../request.js";
import { approximate } from "./approximate.js";
import { branchesOf, type Subject, splitUp, subjectOf, tooManyQueries } from "./branches.js";
import { facetFilters, yearFilters } from "./filters.js";
import { render } from "./render.js";

/** One list to walk. `residue` is the part of the equation that only we can apply, to the titles that come back. */
export type Query = { parameters: Parameters; residue?: { text: string; keeps(record: SourceRecord): boolean } };
export type Translation = { queries: Query[]; report: string[] };

function searchesOf(clauses: Map<Subject | undefined, Expression[]>, stemmed: boolean, report: Set<string>): Query {
  const [title, text] = [clauses.get("title") ?? [], clauses.get("text") ?? []];
  const form = stemmed ? "" : ".exact";
  const query: Query = { parameters: {} };
  // A search cannot only exclude. What is in the title is also in title and abstract, so it can lead one.
  const led = text.some(needsTerm) ? text : [...title.filter(needsTerm), ...text];
  if (text.length > 0) query.parameters[`search.title_and_abstract${form}`] = render(allOf(led));
  if (title.some(needsTerm)) query.parameters[`search.title${form}`] = render(allOf(title));
  else if (title.length > 0) {
    query.residue = { text: render(allOf(title)), keeps: matcher(allOf(title), stemmed) };
    report.add(
      `OpenAlex cannot exclude by title alone, so ${query.residue.text} is applied to the titles that it returns.`,
    );
  }
  return query;
}

function queriesOf(branch: Expression[], stemmed: boolean, report: Set<string>): Query[] {
  const clauses = groupBy(branch, subjectOf);
  const { parameters, residue } = searchesOf(clauses, stemmed, report);
  const longPhrases = branch.flatMap(termsIn).filter((term) => term.text.length > LONG_PHRASES.length);
  const excess = Math.max(queryString(parameters).length / QUERY_BYTES, longPhrases.length / LONG_PHRASES.most);
  if (excess > 1) {
    const parts = splitUp(
      { kind: "and", parts: branch.filter((clause) => termsIn(clause).length > 0) },
      Math.ceil(excess),
    );
    if (!parts) {
      throw failure(
        "QUERY_TOO_COMPLEX",
        "The equation is too long for OpenAlex and has no OR group to split. Shorten it.",
      );
    }
    report.add("The equation is too long for one request, so its widest OR groups are split.");
    const limits = branch.filter((clause) => termsIn(clause).length === 0);
    return queriesOfAll(
      parts.map((part) => [...("parts" in part ? part.parts : [part]), ...limits]),
      stemmed,
      report,
    );
  }
  const [types, languages] = (["type", "language"] as const).map((name) => facetFilters(name, clauses.get(name) ?? []));
  if (types.length === 0 || languages.length === 0) return [];
  return yearFilters(clauses.get("years") ?? []).map((dates) => {
    const filter = [...dates, ...types[0], ...languages[0]].join(",");
    return { parameters: { ...parameters, ...(filter && { filter }), ...RETRACTED_TOO }, residue };
  });
}

function queriesOfAll(branches: Expression[][], stemmed: boolean, report: Set<string>): Query[] {
  const queries: Query[] = [];
  for (const branch of branches) {
    queries.push(...queriesOf(branch, stemmed, report));
    if (queries.length > MOST_QUERIES) throw tooManyQueries();
  }
  return queries;
}

function caveats(expression: Expression): string[] {
  const terms = termsIn(expression);
  const wildcards = distinct(terms.map((term) => term.text).filter(hasWildcard));
  const kinds = new Set(leavesOf(expression).map((leaf) => leaf.kind));
  return [
    wildcards.length > 0
      ? `A wildcard (${listed(wildcards, 3)}) needs the exact search, which stems no word, so a singular no longer finds its plural.`
      : terms.some((term) => term.quoted) && "OpenAlex stems words and drops stop words, also inside quotes.",
    kinds.has("language") && "OpenAlex guesses languages; a work for which it has none is in no language.",
    kinds.has("type") && "Document types are OpenAlex's own: article leaves out reviews and conference papers.",
  ].filter((caveat) => caveat !== false);
}

function translateEquation(equation: Equation): Translation {
  const report = new Set(equation.notes);
  const expression = approximate(equation, report);
  const queries = queriesOfAll(branchesOf(expression), isStemmed(expression), report);
  if (queries.length === 0) throw dataError("The limits by year, type or language exclude each other. Widen one.");
  if (queries.length > 1) report.add(`It runs as ${queries.length} searches, each paid for, whose results are united.`);
  return { queries, report: [...report, ...caveats(equation.expression)] };
}

export const translate = (question: SearchQuery): Translation =>
  "native" in question
    ? { queries: [{ parameters: { filter: question.native, ...RETRACTED_TOO } }], report: [] }
    : translateEquation(question);

function asText({ parameters, residue }: Query): string {
  const sent = Object.entries(parameters).map(([name, value]) => `${name}=${value}`);
  return sent.join("&") + (residue ? `, then in titles: ${residue.text}` : "");
}

/** As sent, less the paging, and before percent-encoding. Searches that are united take a line each. */
export const executedQuery = ({ queries }: Translation): string => queries.map(asText).join("\n");
