// Resolving: fetching the full OpenAlex record of a paper that came from a file, by its OpenAlex id, DOI or PMID.

import { distinctBy } from "../../domain/common/collections.js";
import { sha256 } from "../../domain/common/hash.js";
import { formatCount, formatList, shorten } from "../../domain/common/text.js";
import { compareTitles, normalizeTitle } from "../../domain/duplicates/title.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type { Resolvable } from "../chaining/ports.js";
import type { Context } from "../pipeline/context.js";
import type { SearchResult } from "../search/ports.js";
import type { CitedWorkUpdates } from "./cited-work-updates.js";
import type { Work, WorkIdentifier } from "./ports.js";
import type { Source } from "./source.js";

/**
 * A paper to resolve. If it is not yet in the library, `id` is a placeholder and `record` is the record being imported.
 */
export type Target = Omit<Resolvable, "key"> & { record?: SourceRecord };

/** A paper's identifiers, in the order in which they are looked up. */
export function listIdentifiers({
  source_id,
  doi,
  pmid,
}: Pick<Target, "source_id" | "doi" | "pmid">): WorkIdentifier[] {
  const names = [
    ["openalex", source_id],
    ["doi", doi],
    ["pmid", pmid],
  ] as const;
  return names.flatMap(([kind, value]) => (value ? { kind, value } : []));
}

/** Whether a paper lacks its OpenAlex record and has an identifier to look it up by. */
export const isPending = (target: Target): boolean => !target.resolved && listIdentifiers(target).length > 0;

/** The work that the source returned for a target, and the identifier that found it. */
type Answer = { target: Target; name: string; work: Work };

/** Looks up each pending target by its first identifier, then by the next for those that were not found. */
async function lookUpTargets(targets: readonly Target[], updates: CitedWorkUpdates): Promise<Answer[]> {
  const answers: Answer[] = [];
  let remaining = targets.filter(isPending);
  for (let attempt = 0; remaining.length > 0; attempt++) {
    const found = await updates.lookUp(remaining.map((target) => listIdentifiers(target)[attempt]));
    const unanswered: Target[] = [];
    for (const target of remaining) {
      const name = listIdentifiers(target)[attempt].value;
      const work = found.get(name);
      if (work) answers.push({ target, name, work });
      else if (listIdentifiers(target).length > attempt + 1) unanswered.push(target);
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
 * `works` are full OpenAlex records, keyed by the target's id. `mismatched` are the identifiers that led to a different
 * work.
 */
type Resolution = { works: Map<string, Work>; mismatched: string[] };

/**
 * Fetches the targets' OpenAlex records, and keeps those that would merge with their paper. `incoming` are the records
 * that this call is importing.
 */
export async function resolve(
  targets: readonly Target[],
  incoming: readonly SourceRecord[],
  { source, updates, context }: { source: Source; updates: CitedWorkUpdates; context: Context },
): Promise<Resolution> {
  const answers = await lookUpTargets(targets, updates);
  if (answers.length === 0) return { works: new Map(), mismatched: [] };
  const answered = answers.map(({ work }) => work);
  const fullWorks = await source.index.withAllAuthors(distinctBy(answered, ({ openalex }) => openalex));
  const matches = await context.read(({ search }) => search.findMatches([...fullWorks, ...incoming]));
  const matchesById = new Map(fullWorks.map((work, at) => [work.openalex, { work, ...matches[at] }]));
  const groups = new Map(incoming.map((record, at) => [record, matches[fullWorks.length + at].group]));

  // A mistyped or shared DOI leads to a different work. Importing that would add a paper that no search found.
  const works = new Map<string, Work>();
  for (const { target, work } of answers) {
    const match = matchesById.get(work.openalex);
    const fits = target.record ? groups.get(target.record) === match?.group : match?.papers.includes(target.id);
    if (match && fits) works.set(target.id, match.work);
  }
  const mismatched = answers.filter(({ target }) => !works.has(target.id));
  const retitled = answers.filter((answer) => works.has(answer.target.id) && hasOtherTitle(answer));
  warnOfMismatches(mismatched, retitled, context);
  return { works, mismatched: mismatched.map(({ name }) => name) };
}

/** Gives each record its position in a search, from 1. */
export const numberRecords = (works: readonly SourceRecord[]): SearchResult["records"] =>
  works.map((record, at) => ({ index: at + 1, record }));

/**
 * Wraps resolved works as a search of kind `resolve`. Its records only complete existing papers, and are never counted
 * as found.
 */
export function toResolveResults(works: readonly Work[], source: Source): SearchResult[] {
  if (works.length === 0) return [];
  const identity = sha256(JSON.stringify([source.provenance.source, works.map(({ openalex }) => openalex)]));
  return [
    { search: { kind: "resolve", identity, name: "resolve", ...source.provenance }, records: numberRecords(works) },
  ];
}
