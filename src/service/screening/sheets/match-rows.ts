import { groupBy } from "../../../domain/common/collections.js";
import { fold } from "../../../domain/common/text.js";
import type { Paper, PaperRef } from "../../../domain/records/paper.js";
import type { SheetRow } from "../../../domain/screening/sheet.js";
import type { LibraryReader } from "../../ports.js";

type Titled = PaperRef & Pick<Paper, "title" | "year" | "doi">;

/**
 * Whether a row and a paper with the same title can be the same work. Many works are called "Editorial", so the DOIs
 * must not differ. The years may differ by one, as online and print dates do.
 */
function canMatch(row: SheetRow, paper: Titled): boolean {
  if (row.doi !== null && paper.doi !== null && row.doi !== paper.doi) return false;
  return row.year === null || paper.year === null || Math.abs(row.year - paper.year) <= 1;
}

/** Keeps the papers that pass the test. If none passes, keeps them all. */
function narrow<Item>(papers: Item[], test: (paper: Item) => boolean): Item[] {
  const passing = papers.filter(test);
  return passing.length > 0 ? passing : papers;
}

/**
 * For each sheet row, the papers that it may refer to. Its identifiers are tried in order, then its title, until one
 * paper is left.
 */
export async function matchRows(library: LibraryReader, rows: readonly SheetRow[]): Promise<PaperRef[][]> {
  const matches: PaperRef[][] = rows.map(() => []);
  const unmatchedRows = (): number[] => [...rows.keys()].filter((at) => matches[at].length !== 1);
  const refine = (at: number, found: PaperRef[]): void => {
    const keys = new Set(found.map(({ key }) => key));
    matches[at] = matches[at].length === 0 ? found : narrow(matches[at], ({ key }) => keys.has(key));
  };

  for (let attempt = 0; ; attempt++) {
    const named = unmatchedRows().filter((at) => attempt < rows[at].names.length);
    if (named.length === 0) break;
    const found = await library.papers.locate(named.map((at) => rows[at].names[attempt]));
    for (const [position, at] of named.entries()) refine(at, found[position]);
  }

  const titled = unmatchedRows().filter((at) => rows[at].title !== null);
  if (titled.length === 0) return matches;
  const byTitle = groupBy(await library.papers.list(["title", "year", "doi"]), ({ title }) => fold(title ?? ""));
  byTitle.delete("");
  for (const at of titled) {
    const row = rows[at];
    const sameTitle = (byTitle.get(fold(row.title ?? "")) ?? []).filter((paper) => canMatch(row, paper));
    refine(
      at,
      narrow(sameTitle, ({ year }) => year === row.year),
    );
  }
  return matches;
}
