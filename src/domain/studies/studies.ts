// Groups reports into studies, and names the studies.

import { familyName } from "../authors/names.js";
import { groupBy } from "../common/collections.js";
import { compareText, shorten, toLetterSuffix } from "../common/text.js";
import type { Paper, PaperRef } from "../records/paper.js";

/** Says that a paper is a report of the study with this number. `name` is null unless someone gave one. */
export type StudyLink = { paper: number; study: number; name: string | null };

type Report = PaperRef & Pick<Paper, "authors" | "year" | "title">;

/** `reports` are oldest first. */
export type Study<Member> = { name: string; reports: Member[] };

const byAge = (a: Report, b: Report): number => (a.year ?? 9999) - (b.year ?? 9999) || compareText(a.id, b.id);

/** `Orlu 2019`, as reviews cite their studies. */
function citeBriefly({ authors, year, title, id }: Report): string {
  const who = authors.length > 0 ? familyName({ name: authors[0] }) : shorten(title ?? id, 40);
  return year === null ? who : `${who} ${year}`;
}

/** Names each group after its oldest report. A letter tells apart those that would share a name or take one in use. */
function nameAfterReports<Member extends Report>(groups: Member[][], inUse: Study<Member>[]): Study<Member>[] {
  const taken = new Set(inUse.map(({ name }) => name.toLowerCase()));
  const namesakes = groupBy(groups, ([first]) => citeBriefly(first).toLowerCase());
  return [...namesakes].flatMap(([key, alike]) => {
    if (alike.length === 1 && !taken.has(key)) return { name: citeBriefly(alike[0][0]), reports: alike[0] };
    let next = 0;
    return alike.map((reports) => {
      const stem = citeBriefly(reports[0]) + (reports[0].year === null ? " " : "");
      while (taken.has(stem.toLowerCase() + toLetterSuffix(next))) next++;
      return { name: stem + toLetterSuffix(next++), reports };
    });
  });
}

/**
 * Groups `reports`, which must include every linked paper, into studies in order of name. A report without a link is
 * a study of its own. Linked studies are named first, so their names do not depend on which other reports are given.
 */
export function groupIntoStudies<Member extends Report>(
  reports: readonly Member[],
  links: readonly StudyLink[],
): Study<Member>[] {
  const linkOf = new Map(links.map((link) => [link.paper, link]));
  const groups = [...groupBy(reports.toSorted(byAge), (report) => linkOf.get(report.key)?.study ?? report).values()];
  const kinds = groupBy(groups, ([{ key }]) =>
    linkOf.get(key)?.name ? "named" : linkOf.has(key) ? "linked" : "alone",
  );
  const named = (kinds.get("named") ?? []).map((reports) => ({
    name: linkOf.get(reports[0].key)?.name ?? "",
    reports,
  }));
  const linked = [...named, ...nameAfterReports(kinds.get("linked") ?? [], named)];
  return [...linked, ...nameAfterReports(kinds.get("alone") ?? [], linked)].sort((a, b) =>
    compareText(a.name.toLowerCase(), b.name.toLowerCase()),
  );
}

/** How many studies these papers report. */
export function countStudies(papers: Iterable<number>, links: readonly StudyLink[]): number {
  const studyOf = new Map(links.map(({ paper, study }) => [paper, `study ${study}`]));
  return new Set(Array.from(papers, (paper) => studyOf.get(paper) ?? paper)).size;
}
