// Runs a `--where` selection. What the user typed reaches SQL only as parameters.
import { groupBy } from "../../domain/common/collections.js";
import { dataError } from "../../domain/common/errors.js";
import type { Condition, Selection, WordCondition } from "../../domain/query/filter/selection.js";
import type { Term } from "../../domain/query/search/expression.js";
import { parseDoi, parseOpenAlexId, workNumber } from "../../domain/records/identifiers.js";
import { among, type Parameter, type Sql } from "../database/sql.js";
import { locate } from "../papers/locate.js";
import { IN_SCOPE } from "../papers/scopes.js";
import { selectConflicts, selectOpenMaybes } from "../screening/votes.js";
import { CURRENT_TAGS } from "../studies/entries.js";
import { type Bind, matchByDistance, matchTerms } from "./words.js";

const HAS = { abstract: "abstract_record", doi: "doi", references: "references_count" };

const STATUSES = {
  candidate: "curation_status = 'candidate'",
  accepted: "curation_status = 'accepted'",
  rejected: "curation_status = 'rejected'",
  included: IN_SCOPE.included,
};

/** The works that an id names: a paper, or for `cites:` also a cited work outside the library. */
async function findWorks(sql: Sql, field: "cites" | "cited_by", name: string): Promise<number[]> {
  const [papers] = await locate(sql, [name]);
  const openalex = parseOpenAlexId(name);
  const works = await (papers.length > 0 || field === "cited_by"
    ? sql.column<number>(
        `SELECT work FROM works WHERE ${among(
          "paper",
          papers.map(({ key }) => key),
        )}`,
      )
    : sql.column<number>(
        `SELECT work FROM works
         WHERE id = $1 OR doi = $2 OR openalex = coalesce((SELECT survivor FROM merged_works WHERE former = $3), $3)`,
        name,
        parseDoi(name) ?? "",
        openalex ? workNumber(openalex) : -1,
      ));
  if (works.length > 0) return works;
  const what = field === "cites" ? "no paper and no work that a paper cites" : "no paper of the library";
  throw dataError(`In --where, ${field}:${name} names ${what}. Give a paper id, DOI, OpenAlex id or PMID.`, {
    data: { not_found: [name] },
  });
}

async function compileCondition(sql: Sql, condition: Condition, bind: Bind): Promise<string> {
  switch (condition.kind) {
    case "words":
      return isPlainTerm(condition)
        ? matchTerms([condition.words], condition.fields, bind)
        : matchByDistance(sql, condition);
    case "year":
    case "citations": {
      const column = condition.kind === "year" ? "year" : "cited_by_count";
      return `${column} BETWEEN ${bind(condition.from ?? 0)} AND ${bind(condition.to ?? 2 ** 31 - 1)}`;
    }
    case "status":
      if (condition.value === "maybe") return selectOpenMaybes(sql);
      return condition.value === "conflict" ? selectConflicts(sql) : STATUSES[condition.value];
    case "has":
      return `${HAS[condition.value]} IS NOT NULL`;
    case "type":
    case "language":
      return `${condition.kind} = ${bind(condition.value)}`;
    case "country":
      return `paper IN (SELECT paper FROM affiliations WHERE country = ${bind(condition.value)})`;
    case "decided_by": {
      const name = `lower(${bind(condition.value)})`;
      // A decision by votes has all its voters as its actor, with commas between them.
      const isTheirs = /^(filter|stop)$/i.test(condition.value)
        ? `split_part(source, ':', 1) = ${name}`
        : `lower(trim(actor)) = ${name} OR (by_votes AND contains(', ' || lower(actor) || ', ', ', ' || ${name} || ', '))`;
      return `curation_status <> 'candidate' AND decision IN (SELECT decision FROM decisions WHERE ${isTheirs})`;
    }
    case "tag":
      return `paper IN (SELECT paper FROM (${CURRENT_TAGS}) WHERE lower(tag) = lower(${bind(condition.value)}))`;
    case "cluster":
      return `id IN (SELECT unnest(from_json(${bind(JSON.stringify(condition.ids))}, '["VARCHAR"]')))`;
    case "cites":
      return `paper IN (SELECT paper FROM citations WHERE ${among("work", await findWorks(sql, "cites", condition.value))})`;
    case "cited_by": {
      const citing = `SELECT paper FROM works WHERE ${among("work", await findWorks(sql, "cited_by", condition.value))}`;
      return `paper IN (SELECT paper FROM works WHERE paper IS NOT NULL AND work IN (SELECT work FROM citations WHERE paper IN (${citing})))`;
    }
  }
}

const isPlainTerm = (selection: Selection): selection is WordCondition & { words: Term } =>
  selection.kind === "words" && selection.words.kind === "term" && !selection.words.slack;

/** A condition on `papers` that is never null, so that `NOT year:2020` includes the papers without a year. */
async function compile(sql: Sql, selection: Selection, bind: Bind): Promise<string> {
  if (!("parts" in selection)) return `coalesce(${await compileCondition(sql, selection, bind)}, false)`;
  // Alternative words in the same fields are searched in one pass over the text.
  const alternatives = selection.kind === "or" ? selection.parts.filter(isPlainTerm) : [];
  const conditions = [...groupBy(alternatives, ({ fields }) => fields.join()).values()].map((alike) =>
    matchTerms(
      alike.map(({ words }) => words),
      alike[0].fields,
      bind,
    ),
  );
  const done = new Set<Selection>(alternatives);
  for (const part of selection.parts) if (!done.has(part)) conditions.push(await compile(sql, part, bind));
  return selection.kind === "not" ? `(NOT ${conditions[0]})` : `(${conditions.join(` ${selection.kind} `)})`;
}

/** A command often lists and then counts one selection, which should search the text only once. */
const selected = new WeakMap<Selection, { sql: Sql; condition: string }>();

/** The SQL condition that a row of `papers` is selected. */
export async function selectionCondition(sql: Sql, selection: Selection): Promise<string> {
  const earlier = selected.get(selection);
  if (earlier?.sql === sql) return earlier.condition;
  const parameters: Parameter[] = [];
  const test = await compile(sql, selection, (value) => `$${parameters.push(value)}`);
  const [keys] = await sql.integers(`SELECT paper FROM papers WHERE ${test}`, ...parameters);
  const condition = among("paper", [...keys]);
  selected.set(selection, { sql, condition });
  return condition;
}
