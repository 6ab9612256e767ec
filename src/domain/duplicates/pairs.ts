import { compareText } from "../common/text.js";
import type { NormalizedRecord } from "./field-agreement.js";

/** Up to this size, every record of a block meets every other. */
const SMALL_BLOCK = 40;
/** In a larger one each meets this many of its neighbours, in each order. */
const NEIGHBOURS = 5;

const title = (profile: NormalizedRecord): string => profile.title?.letters ?? "";
const author = (profile: NormalizedRecord): string => profile.byline[0]?.family[0] ?? "";
const place = ({ record, volume, pages }: NormalizedRecord): string => `${record.year} ${volume} ${pages?.first}`;

/** Orders that bring copies of a work together, each in spite of a fault in another field. */
const ORDERS = [
  [title, author, place],
  [author, place, title],
  [place, title, author],
];

/**
 * The pairs to compare in a block, whose records come in ascending order. A large block, such as all editorials, is
 * searched by sorted neighbourhood (Hernández and Stolfo 1995, doi:10.1145/223784.223807), which keeps it linear.
 */
export function* pairsIn(
  block: number[],
  profileAt: (record: number) => NormalizedRecord,
): Generator<[number, number]> {
  const isSmall = block.length <= SMALL_BLOCK;
  const sortedBy = (fields: ((profile: NormalizedRecord) => string)[]): number[] =>
    block
      .map((record) => ({ record, key: fields.map((field) => field(profileAt(record))).join("|") }))
      .sort((a, b) => compareText(a.key, b.key))
      .map(({ record }) => record);
  for (const order of isSmall ? [block] : ORDERS.map(sortedBy)) {
    for (const [at, record] of order.entries()) {
      for (const other of order.slice(at + 1, isSmall ? undefined : at + 1 + NEIGHBOURS)) {
        yield record < other ? [record, other] : [other, record];
      }
    }
  }
}
