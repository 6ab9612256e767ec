// A database often exports one search as several files. The report goes by these groups of files.
import { distinct, groupBy, sumBy } from "../common/collections.js";
import type { SearchReport } from "./search-report.js";

/** One search as the report lists it. `members` are its files, or the one entry of a search that is no file. */
export type SearchGroup = Pick<
  SearchReport,
  "group" | "kind" | "source" | "platform" | "strategy" | "reported_hits" | "counted_as" | "records" | "hits"
> & { dates: string[]; members: SearchReport[] };

/** For files, `hits` is what the user reported, or else the number of records in them. */
export const groupSearches = (searches: readonly SearchReport[]): SearchGroup[] =>
  [...groupBy(searches, ({ group }) => group).values()].map((members) => {
    const { group, kind, platform, strategy, reported_hits, counted_as } = members[0];
    const held = members.some(({ hits }) => hits === null) ? null : sumBy(members, ({ hits }) => hits ?? 0);
    return {
      group,
      kind,
      source: distinct(members.map(({ source }) => source)).join(", "),
      platform,
      strategy,
      reported_hits,
      counted_as,
      hits: reported_hits ?? held,
      records: sumBy(members, ({ records }) => records),
      dates: distinct(members.flatMap(({ date }) => date ?? [])).sort(),
      members,
    };
  });
