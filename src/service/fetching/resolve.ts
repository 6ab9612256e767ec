// Resolving: fetching an index's full record of a paper that came from elsewhere, by its OpenAlex id, DOI or PMID.

import { distinct } from "../../domain/common/collections.js";
import { sha256 } from "../../domain/common/hash.js";
import { formatCount, formatList, shorten } from "../../domain/common/text.js";
import { compareTitles, normalizeTitle } from "../../domain/duplicates/title.js";
import { hasFirstAuthor } from "../../domain/duplicates/title-match.js";
import type { Doi } from "../../domain/records/identifiers.js";
import { INDEXES, type IndexName } from "../../domain/records/indexes.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type { Resolvable } from "../chaining/ports.js";
import type { Context } from "../pipeline/context.js";
import type { SearchResult } from "../search/ports.js";
import { type CitedWorkUpdates, toAlias } from "./cited-work-updates.js";
import type { WorkIdentifier } from "./ports.js";
import { completeAuthors, nameWork, type Source } from "./source.js";

/**
 * A paper to resolve. If it is not yet in the library, `id` is a placeholder and `record` is the record being imported.
 */
export type Target = Omit<Resolvable, "key"> & { record?: SourceRecord };

export type Identifiers = Pick<Target, "source_id" | "doi" | "pmid">;

/** Those of a paper's identifiers that an index can look up, in the order in which they are tried. */
export function listIdentifiers(
  { source_id, doi, pmid }: Identifiers,
  index: IndexName = "openalex",
): WorkIdentifier[] {
  const values: Record<string, string | null> = { openalex: source_id, doi, pmid };
  return INDEXES[index].can.flatMap((kind) => (values[kind] ? ({ kind, value: values[kind] } as WorkIdentifier) : []));
}

/** Whether a paper lacks an index's record and has an identifier to look it up by there. */
export const isPending = (target: Target, index: IndexName): boolean =>
  !target.resolved_by.includes(index) && listIdentifiers(target, index).length > 0;

/** The work that the source returned for a target, and the identifier that found it. */
type Answer = { target: Target; name: string; work: SourceRecord };

/** Looks up each target by its first identifier, then by the next for those that were not found. */
async function lookUpTargets(
  targets: readonly Target[],
  index: IndexName,
  updates: CitedWorkUpdates,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  let remaining = targets;
  for (let attempt = 0; remaining.length > 0; attempt++) {
    const found = await updates.lookUp(remaining.map((target) => listIdentifiers(target, index)[attempt]));
    const unanswered: Target[] = [];
    for (const target of remaining) {
      const names = listIdentifiers(target, index);
      const work = found.get(names[attempt].value);
      if (work) answers.push({ target, name: names[attempt].value, work });
      else if (names.length > attempt + 1) unanswered.push(target);
    }
    remaining = unanswered;
  }
  return answers;
}

const hasOtherTitle = ({ target, work }: Answer): boolean =>
  Boolean(
    target.title &&
      work.title &&
      compareTitles(normalizeTitle(target.title), normalizeTitle(work.title)) === "different",
  );

const describeAnswers = (answers: readonly Answer[]): string =>
  formatList(answers.map(({ name, target }) => (target.title ? `${name} ("${shorten(target.title, 40)}")` : name)));

function warnOfMismatches(mismatched: readonly Answer[], retitled: readonly Answer[], context: Context): void {
  if (mismatched.length > 0) {
    context.warn(
      `Left ${formatCount(mismatched.length, "paper")} unresolved, whose identifier leads to a work that does not fit: ` +
        `${describeAnswers(mismatched)}. If it is the same work, add it with seed --ids and join the two with curate merge.`,
    );
  }
  if (retitled.length > 0) {
    context.warn(
      `Resolved ${formatCount(retitled.length, "paper")} to a work with quite another title: ${describeAnswers(retitled)}. ` +
        "If the identifier is wrong, reject this paper and seed the record again with the right one.",
    );
  }
}

/**
 * The records to store for an answer. An index may answer a DOI, such as a preprint's, with a work that has another
 * DOI. If the title or the first author agrees, the record is tied to the DOI that was asked for.
 */
function listRecords(answer: Answer): SourceRecord[] {
  const { target, name, work } = answer;
  if (name !== target.doi || work.doi === name) return [work];
  if (hasOtherTitle(answer) && !hasFirstAuthor(work, target.first_author ?? "")) return [work];
  return work.openalex ? [work, toAlias(work, name as Doi)] : [{ ...work, doi: name as Doi }];
}

/** Keeps the answers whose work would merge with its target. `others` are the other records that this call imports. */
export async function keepFitting<Fitting extends { target: Target; work: SourceRecord }>(
  answers: readonly Fitting[],
  others: readonly SourceRecord[],
  context: Context,
): Promise<Fitting[]> {
  if (answers.length === 0) return [];
  const records = distinct([...answers.map(({ work }) => work), ...others]);
  const found = await context.read(({ search }) => search.findMatches(records));
  const matches = new Map(records.map((record, at) => [record, found[at]]));
  return answers.filter(({ target, work }) =>
    target.record
      ? matches.get(target.record)?.group === matches.get(work)?.group
      : matches.get(work)?.papers.includes(target.id),
  );
}

/**
 * `works` are the index's records, keyed by the target's id, and `records` are what the library should store of them.
 * `mismatched` are the identifiers that led to a different work.
 */
type Resolution = { works: Map<string, SourceRecord>; records: SourceRecord[]; mismatched: string[] };

/**
 * Fetches the records of targets that have an identifier for this index, and keeps those that would merge with their
 * paper. `incoming` are the records that this call is importing.
 */
export async function resolve(
  targets: readonly Target[],
  incoming: readonly SourceRecord[],
  { source, updates, context }: { source: Source; updates: CitedWorkUpdates; context: Context },
): Promise<Resolution> {
  const listed = await lookUpTargets(targets, source.name, updates);
  const whole = await completeAuthors(
    listed.map(({ work }) => work),
    source,
  );
  const answers = listed.map((answer, at) => ({ ...answer, work: whole[at] }));
  const candidates = answers.map((answer) => {
    const records = listRecords(answer);
    return { answer, target: answer.target, work: records[0], records };
  });

  // A mistyped or shared DOI leads to a different work. Importing that would add a paper that no search found.
  const fitting = await keepFitting(
    candidates,
    [...candidates.flatMap(({ records }) => records), ...incoming],
    context,
  );
  const works = new Map(fitting.map(({ answer }) => [answer.target.id, answer.work]));
  const mismatched = answers.filter(({ target }) => !works.has(target.id));
  const retitled = answers.filter((answer) => works.has(answer.target.id) && hasOtherTitle(answer));
  warnOfMismatches(mismatched, retitled, context);
  return {
    works,
    records: distinct(fitting.flatMap(({ records }) => records)),
    mismatched: mismatched.map(({ name }) => name),
  };
}

/** Gives each record its position in a search, from 1. */
export const numberRecords = (works: readonly SourceRecord[]): SearchResult["records"] =>
  works.map((record, at) => ({ index: at + 1, record }));

/**
 * Wraps resolved works as a search of kind `resolve`. Its records only complete existing papers, and are never counted
 * as found.
 */
export function toResolveResults(works: readonly SourceRecord[], source: Source): SearchResult[] {
  if (works.length === 0) return [];
  const identity = sha256(JSON.stringify([source.provenance.source, works.map((work) => nameWork(work, source))]));
  return [
    { search: { kind: "resolve", identity, name: "resolve", ...source.provenance }, records: numberRecords(works) },
  ];
}
