import { compareText } from "../common/text.js";
import type { NormalizedRecord } from "./field-agreement.js";

/** In a block of up to this many records, every pair is compared. */
const SMALL_BLOCK = 40;
/** In a larger block, each record is compared with this many records that follow it in each sort order. */
const NEIGHBOURS = 5;

const title = (normalized: NormalizedRecord): string => normalized.title?.letters ?? "";
const author = (normalized: NormalizedRecord): string => normalized.byline[0]?.family[0] ?? "";
const volumeAndPage = ({ record, volume, pages }: NormalizedRecord): string =>
  `${record.year} ${volume} ${pages?.first}`;

/**
 * The sort orders. Each starts with another field, so that duplicates with an error in one field still sort together.
 */
const ORDERS = [
  [title, author, volumeAndPage],
  [author, volumeAndPage, title],
  [volumeAndPage, title, author],
];

/**
 * The pairs to compare in a block, which is the ascending numbers of the records that share a key (see `computeBlockKeys`). A
 * large block, such as all editorials, is searched by the sorted neighbourhood method (Hernández and Stolfo 1995,
 * doi:10.1145/223784.223807), so that the number of pairs grows linearly.
 */
export function* listPairsToCompare(
  block: number[],
  getNormalized: (record: number) => NormalizedRecord,
): Generator<[number, number]> {
  const isSmall = block.length <= SMALL_BLOCK;
  const sortBlock = (fields: ((normalized: NormalizedRecord) => string)[]): number[] =>
    block
      .map((record) => ({ record, key: fields.map((field) => field(getNormalized(record))).join("|") }))
      .sort((a, b) => compareText(a.key, b.key))
      .map(({ record }) => record);
  for (const order of isSmall ? [block] : ORDERS.map(sortBlock)) {
    for (const [at, record] of order.entries()) {
      for (const other of order.slice(at + 1, isSmall ? undefined : at + 1 + NEIGHBOURS)) {
        yield record < other ? [record, other] : [other, record];
      }
    }
  }
}
