// Compares the hits that a database reported with the records in the files that it exported.
import { distinctBy, groupBy, sumBy } from "../../domain/common/collections.js";
import { formatCount, formatNumber } from "../../domain/common/text.js";
import { findGroups, type Search, type StoredSearch } from "../../domain/records/search.js";
import type { Context } from "../pipeline/context.js";

function warnOfOtherCount(files: readonly Search[], context: Context): void {
  const reported = files[0]?.reported_hits;
  const held = sumBy(files, ({ hits = 0 }) => hits);
  if (reported === undefined || reported === held) return;
  const skipped = sumBy(files, ({ details }) => Number(details?.skipped ?? 0));
  const holder = files.length === 1 ? `${files[0].name} holds` : `its ${files.length} files hold`;
  const advice =
    held < reported
      ? "If the database exported the search in parts, name all of them in one call."
      : "Check that the files come from one search and do not overlap.";
  context.warn(
    `The search reported ${formatCount(reported, "hit")}, but ${holder} ${formatCount(held, "record")}` +
      `${skipped > 0 ? ` and ${formatNumber(skipped)} that could not be read` : ""}. PRISMA counts the records. ${advice}`,
  );
}

/** For a preview, which goes by the files of this call alone. */
export const checkHitsOfFiles = (files: readonly Search[], context: Context): void =>
  warnOfOtherCount(
    distinctBy(files, ({ identity }) => identity),
    context,
  );

/** After an import: checks each group that one of the searches `imported` is in. */
export function checkHitsOfGroups(
  stored: readonly StoredSearch[],
  imported: readonly number[],
  context: Context,
): void {
  const groupOf = findGroups(stored);
  for (const group of groupBy(stored, ({ search }) => groupOf.get(search)).values()) {
    if (group.some(({ search }) => imported.includes(search))) warnOfOtherCount(group, context);
  }
}
