import { groupBy } from "../common/collections.js";
import { compareText } from "../common/text.js";
import type { SourceRecord } from "../records/record.js";
import { blockKeys } from "./blocks.js";
import { groupRecords } from "./group.js";

/** One of a paper's records. `supplementary` is one that was only looked up to fill the paper in. */
export type PaperRecord = { record: SourceRecord; digest: string; supplementary: boolean };

const shareIdentifier = (a: SourceRecord, b: SourceRecord): boolean =>
  (["openalex", "doi", "pmid"] as const).some((name) => a[name] !== undefined && a[name] === b[name]);

/**
 * What splitting a paper gives. One that the user merged falls back into the papers that matching would make of it;
 * any other into its records, but for those of one OpenAlex id. A supplementary record never stands alone.
 */
export function splitPaper<Member extends PaperRecord>(members: Member[]): Member[][] {
  const ordered = members.toSorted((a, b) => compareText(a.digest, b.digest));
  const found = ordered.filter(({ supplementary }) => !supplementary);
  const items = found.map((member) => ({ ...member, status: "candidate" as const, keys: blockKeys(member.record) }));
  const { groups } = groupRecords(items, []);
  const parts =
    groups.length > 1
      ? groups.map((group) => group.map((at) => found[at]))
      : [...groupBy(found, ({ record, digest }) => record.openalex ?? digest).values()];
  if (parts.length < 2) return [ordered];
  for (const extra of ordered.filter(({ supplementary }) => supplementary)) {
    (parts.find((part) => part.some(({ record }) => shareIdentifier(record, extra.record))) ?? parts[0]).push(extra);
  }
  return parts;
}
