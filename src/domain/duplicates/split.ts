import { groupBy } from "../common/collections.js";
import { compareText } from "../common/text.js";
import type { SourceRecord } from "../records/record.js";
import { computeBlockKeys } from "./blocks.js";
import { groupRecords } from "./group.js";

/**
 * One of a paper's records, with how it arrived: `found` by a search, `resolved` by `--resolve`, or as the `update`
 * of a found record, when a newer copy of the same export was imported.
 */
export type PaperRecord = { record: SourceRecord; digest: string; arrival: "found" | "resolved" | "update" };

const shareIdentifier = (a: SourceRecord, b: SourceRecord): boolean =>
  (["openalex", "doi", "pmid"] as const).some((name) => a[name] !== undefined && a[name] === b[name]);

/** One part for each record, except that the records of one OpenAlex id stay together. */
const separate = <Member extends PaperRecord>(members: Member[]): Member[][] => [
  ...groupBy(members, ({ record, digest }) => record.openalex ?? digest).values(),
];

/** The groups that the matching rules would make of these records or, if that is one group, the single records. */
function splitFound<Member extends PaperRecord>(found: Member[]): Member[][] {
  const items = found.map((member) => ({ ...member, keys: computeBlockKeys(member.record) }));
  const { groups } = groupRecords(items, []);
  return groups.length > 1 ? groups.map((group) => group.map((at) => found[at])) : separate(found);
}

/**
 * The parts that `curate split` makes of a paper. A paper that the user merged goes back to the papers it was made of,
 * and any other falls into the records that searches found. Only where there is one such record is what `--resolve`
 * attached split off. The result has one part if there is nothing to split.
 */
export function splitPaper<Member extends PaperRecord>(members: Member[]): Member[][] {
  const ordered = members.toSorted((a, b) => compareText(a.digest, b.digest));
  const found = ordered.filter(({ arrival }) => arrival === "found");
  let parts = splitFound(found);
  if (parts.length < 2) parts = separate([...found, ...ordered.filter(({ arrival }) => arrival === "resolved")]);
  if (parts.length < 2) return [ordered];
  const placed = new Set(parts.flat());
  for (const extra of ordered.filter((member) => !placed.has(member))) {
    (parts.find((part) => part.some(({ record }) => shareIdentifier(record, extra.record))) ?? parts[0]).push(extra);
  }
  return parts;
}
