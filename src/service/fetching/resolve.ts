import { distinctBy } from "../../domain/common/collections.js";
import { sha256 } from "../../domain/common/hash.js";
import { counted, listed, shorten } from "../../domain/common/text.js";
import { compareTitles, readTitle } from "../../domain/duplicates/title.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type { Resolvable } from "../chaining/ports.js";
import type { Context } from "../pipeline/context.js";
import type { SearchResult } from "../search/ports.js";
import type { CitedWorkUpdates } from "./cited-work-updates.js";
import type { Work, WorkName } from "./ports.js";
import type { Source } from "./source.js";

/** A paper to resolve. One that is yet to join the library has a made-up `id`, and `record` stands for it. */
export type Target = Omit<Resolvable, "key"> & { record?: SourceRecord };

/** In the order in which they are tried. */
export function namesOf({ source_id, doi, pmid }: Pick<Target, "source_id" | "doi" | "pmid">): WorkName[] {
  const names = [
    ["openalex", source_id],
    ["doi", doi],
    ["pmid", pmid],
  ] as const;
  return names.flatMap(([kind, value]) => (value ? { kind, value } : []));
}

export const isPending = (target: Target): boolean => !target.resolved && namesOf(target).length > 0;

/** What the source gave for a target, and by which of its names. */
type Answer = { target: Target; name: string; work: Work };

async function answersFor(targets: readonly Target[], news: CitedWorkUpdates): Promise<Answer[]> {
  const answers: Answer[] = [];
  let open = targets.filter(isPending);
  for (let choice = 0; open.length > 0; choice++) {
    const found = await news.lookUp(open.map((target) => namesOf(target)[choice]));
    const unanswered: Target[] = [];
    for (const target of open) {
      const name = namesOf(target)[choice].value;
      const work = found.get(name);
      if (work) answers.push({ target, name, work });
      else if (namesOf(target).length > choice + 1) unanswered.push(target);
    }
    open = unanswered;
  }
  return answers;
}

const isRetitled = ({ target, work }: Answer): boolean =>
  Boolean(target.title && work.title && compareTitles(readTitle(target.title), readTitle(work.title)) === "different");

const described = (answers: readonly Answer[]): string =>
  listed(answers.map(({ name, target }) => (target.title ? `${name} ("${shorten(target.title, 40)}")` : name)));

function warnOfDoubts(mismatched: readonly Answer[], retitled: readonly Answer[], context: Context): void {
  if (mismatched.length > 0) {
    context.warn(
      `Left ${counted(mismatched.length, "paper")} unresolved, whose identifier leads to a work that does not fit: ` +
        `${described(mismatched)}. If it is the same work, add it with seed --ids and join the two with curate merge.`,
    );
  }
  if (retitled.length > 0) {
    context.warn(
      `Resolved ${counted(retitled.length, "paper")} to a work with quite another title: ${described(retitled)}. ` +
        "If the identifier is wrong, reject this paper and seed the record again with the right one.",
    );
  }
}

/** `works` are whole OpenAlex records, by the target's id. `mismatched` are the names that led to some other work. */
type Resolution = { works: Map<string, Work>; mismatched: string[] };

/** `arriving` are the records that this call is adding. */
export async function resolve(
  targets: readonly Target[],
  arriving: readonly SourceRecord[],
  { source, news, context }: { source: Source; news: CitedWorkUpdates; context: Context },
): Promise<Resolution> {
  const answers = await answersFor(targets, news);
  if (answers.length === 0) return { works: new Map(), mismatched: [] };
  const answered = answers.map(({ work }) => work);
  const wholes = await source.index.withAllAuthors(distinctBy(answered, ({ openalex }) => openalex));
  const homes = await context.read(({ search: intake }) => intake.findMatches([...wholes, ...arriving]));
  const placed = new Map(wholes.map((work, at) => [work.openalex, { work, ...homes[at] }]));
  const groups = new Map(arriving.map((record, at) => [record, homes[wholes.length + at].group]));

  // A mistyped or shared DOI leads to some other work, which must not slip in as a paper that no search found.
  const works = new Map<string, Work>();
  for (const { target, work } of answers) {
    const home = placed.get(work.openalex);
    const fits = target.record ? groups.get(target.record) === home?.group : home?.papers.includes(target.id);
    if (home && fits) works.set(target.id, home.work);
  }
  const mismatched = answers.filter(({ target }) => !works.has(target.id));
  const retitled = answers.filter((answer) => works.has(answer.target.id) && isRetitled(answer));
  warnOfDoubts(mismatched, retitled, context);
  return { works, mismatched: mismatched.map(({ name }) => name) };
}

export const numbered = (works: readonly SourceRecord[]): SearchResult["records"] =>
  works.map((record, at) => ({ index: at + 1, record }));

/** Records that only complete papers, and so are never counted as found. */
export function resolveResults(works: readonly Work[], source: Source): SearchResult[] {
  if (works.length === 0) return [];
  const identity = sha256(JSON.stringify([source.provenance.source, works.map(({ openalex }) => openalex)]));
  return [{ search: { kind: "resolve", identity, name: "resolve", ...source.provenance }, records: numbered(works) }];
}
