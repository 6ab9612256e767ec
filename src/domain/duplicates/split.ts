import { distinct, groupBy } from "../common/collections.js";
import { compareText } from "../common/text.js";
import type { SourceRecord } from "../records/record.js";
import { computeBlockKeys } from "./blocks.js";
import { groupRecords } from "./group.js";
import { describeEntry } from "./same-export.js";

/**
 * One of a paper's records, with how it arrived: `found` by a search, `resolved` by `--resolve`, or as the `update`
 * of a found record, when a newer copy of the same export was imported.
 */
export type PaperRecord = {
  record: SourceRecord;
  digest: string;
  arrival:
    | "found"
    | "resolved"
    | "update" /** For each `curate merge` that it went through, newest first: the run, and the paper that it was in before. */;
  mergedFrom: [run: number, paper: number][];
};

const shareIdentifier = (a: SourceRecord, b: SourceRecord): boolean =>
  (["openalex", "doi", "pmid"] as const).some((name) => a[name] !== undefined && a[name] === b[name]);

/** One part for each record, except that the records of one OpenAlex id stay together. */
const separate = <Member extends PaperRecord>(members: Member[]): Member[][] => [
  ...groupBy(members, ({ record, digest }) => record.openalex ?? digest).values(),
];

/**
 * The groups that the matching rules would make of these records or, if that is one group, the single records. This
 * also undoes a merge made under format 1, which did not store the papers that it joined.
 */
function splitFound<Member extends PaperRecord>(found: Member[]): Member[][] {
  const items = found.map((member) => ({ ...member, keys: computeBlockKeys(member.record) }));
  const { groups } = groupRecords(items, []);
  return groups.length > 1 ? groups.map((group) => group.map((at) => found[at])) : separate(found);
}

/** Adds each record that is in no part to the part that has its work, or else to the first. */
function placeOthers<Member extends PaperRecord>(parts: Member[][], members: Member[]): Member[][] {
  const placed = new Set(parts.flat());
  for (const other of members.filter((member) => !placed.has(member))) {
    const findPart = (fits: (record: SourceRecord) => boolean): Member[] | undefined =>
      parts.find((part) => part.some(({ record }) => fits(record)));
    const part =
      findPart((record) => describeEntry(record) === describeEntry(other.record)) ??
      findPart((record) => shareIdentifier(record, other.record)) ??
      findPart(({ title }) => title?.toLowerCase() === other.record.title?.toLowerCase());
    (part ?? parts[0]).push(other);
  }
  return parts;
}

/** The papers that the user merged to make this one, or the paper itself. Merges from run `before` on are ignored. */
function undoMerges<Member extends PaperRecord>(members: Member[], before = Infinity): Member[][] {
  const runs = distinct(members.flatMap(({ mergedFrom }) => mergedFrom.map(([run]) => run)));
  for (const run of runs.filter((one) => one < before).sort((a, b) => b - a)) {
    const papers = groupBy(members, ({ mergedFrom }) => mergedFrom.find(([one]) => one === run)?.[1]);
    papers.delete(undefined);
    if (papers.size > 1) return placeOthers([...papers.values()], members).flatMap((part) => undoMerges(part, run));
  }
  return [members];
}

/**
 * The parts that `curate split` makes of a paper. A paper that the user merged goes back to the papers it was made of,
 * and any other falls into the records that searches found. Only where there is one such record is what `--resolve`
 * attached split off. The result has one part if there is nothing to split.
 */
export function splitPaper<Member extends PaperRecord>(members: Member[]): Member[][] {
  const ordered = members.toSorted((a, b) => compareText(a.digest, b.digest));
  const found = ordered.filter(({ arrival }) => arrival === "found");
  let parts = undoMerges(ordered);
  if (parts.length < 2) parts = splitFound(found);
  if (parts.length < 2) parts = separate([...found, ...ordered.filter(({ arrival }) => arrival === "resolved")]);
  return parts.length < 2 ? [ordered] : placeOthers(parts, ordered);
}
