import { groupBy } from "../../domain/common/collections.js";
import { fold } from "../../domain/common/text.js";
import type { Paper, PaperRef } from "../../domain/records/paper.js";
import type { SheetRow } from "../../domain/screening/sheet.js";
import type { LibraryReader } from "../ports.js";

type Titled = PaperRef & Pick<Paper, "title" | "year" | "doi">;

/** Many works are called "Editorial", so another DOI or a distant year rules a paper out. Online-first years differ by one. */
function mayBe(row: SheetRow, paper: Titled): boolean {
  if (row.doi !== null && paper.doi !== null && row.doi !== paper.doi) return false;
  return row.year === null || paper.year === null || Math.abs(row.year - paper.year) <= 1;
}

/** Those of `papers` that pass the test, unless none does. */
function narrowed<Item>(papers: Item[], test: (paper: Item) => boolean): Item[] {
  const passing = papers.filter(test);
  return passing.length > 0 ? passing : papers;
}

/** For each row, the papers that it may stand for: by its first identifier that names one paper, else by its title. */
export async function matchRows(library: LibraryReader, rows: readonly SheetRow[]): Promise<PaperRef[][]> {
  const matches: PaperRef[][] = rows.map(() => []);
  const unsettled = (): number[] => [...rows.keys()].filter((at) => matches[at].length !== 1);
  const refine = (at: number, found: PaperRef[]): void => {
    const keys = new Set(found.map(({ key }) => key));
    matches[at] = matches[at].length === 0 ? found : narrowed(matches[at], ({ key }) => keys.has(key));
  };

  for (let turn = 0; ; turn++) {
    const named = unsettled().filter((at) => turn < rows[at].names.length);
    if (named.length === 0) break;
    const found = await library.papers.locate(named.map((at) => rows[at].names[turn]));
    for (const [place, at] of named.entries()) refine(at, found[place]);
  }

  const titled = unsettled().filter((at) => rows[at].title !== null);
  if (titled.length === 0) return matches;
  const byTitle = groupBy(await library.papers.list(["title", "year", "doi"]), ({ title }) => fold(title ?? ""));
  byTitle.delete("");
  for (const at of titled) {
    const row = rows[at];
    const namesakes = (byTitle.get(fold(row.title ?? "")) ?? []).filter((paper) => mayBe(row, paper));
    refine(
      at,
      narrowed(namesakes, ({ year }) => year === row.year),
    );
  }
  return matches;
}
