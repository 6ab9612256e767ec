// The sheet of `curate dump --duplicates`: each suspected pair in one row, with its two papers side by side.
import { dataError } from "../../domain/common/errors.js";
import type { TableCell, TableColumn } from "../../domain/common/table.js";
import type { Selection } from "../../domain/query/filter/selection.js";
import type { Paper } from "../../domain/records/paper.js";
import type { Context } from "../pipeline/context.js";
import { limitToNumber } from "../pipeline/flags.js";
import type { DumpInput, PlannedSheet } from "./dump-input.js";
import { readWorkspaceId } from "./workspace-id.js";

const FIELDS = ["title", "authors", "year", "venue", "doi", "type", "curation_status", "abstract"] as const;
type Side = Pick<Paper, "id" | (typeof FIELDS)[number]>;

/** Each of these is two columns, such as `title_a` and `title_b`. */
const COMPARED: (TableColumn & { getCell(paper: Side): TableCell })[] = [
  { name: "title", width: 36, wrap: true, getCell: ({ title }) => title },
  { name: "year", width: 8, getCell: ({ year }) => year },
  { name: "authors", width: 26, wrap: true, getCell: ({ authors }) => authors.join(" | ") },
  { name: "venue", width: 22, wrap: true, getCell: ({ venue }) => venue },
  { name: "doi", width: 26, getCell: ({ doi }) => doi },
  { name: "type", getCell: ({ type }) => type },
  { name: "status", width: 11, getCell: ({ curation_status }) => curation_status },
  { name: "abstract", width: 40, getCell: ({ abstract }) => abstract },
  { name: "id", width: 22, getCell: ({ id }) => id },
];

const COLUMNS: TableColumn[] = [
  { name: "decision", width: 12, choices: ["same", "different"], isInput: true },
  { name: "why", width: 26, wrap: true },
  ...COMPARED.flatMap((column) => ["a", "b"].map((side) => ({ ...column, name: `${column.name}_${side}` }))),
  { name: "workspace" },
];

/** A pair is chosen if either of its papers matches `where`. */
export function planPairSheet(flags: DumpInput, where: Selection | undefined, context: Context): Promise<PlannedSheet> {
  return context.read(async (library) => {
    const selected = where && new Set(await library.papers.keys({ where }));
    const suspected = (await library.duplicates.suspected()).filter(
      ({ a, b }) => !selected || selected.has(a) || selected.has(b),
    );
    if (suspected.length === 0)
      throw dataError(`No papers${where ? " that match --where" : ""} are suspected duplicates.`, {
        fix: ["read", "duplicates"],
      });
    const pairs = suspected.slice(0, limitToNumber(flags.limit));
    const papers = await library.papers.list(FIELDS, { keys: pairs.flatMap(({ a, b }) => [a, b]) });
    const byKey = new Map<number, Side>(papers.map((paper) => [paper.key, paper]));
    const workspace = await readWorkspaceId(library);
    const rows = pairs.map(({ a, b, reason }) => [
      null,
      reason,
      ...COMPARED.flatMap(({ getCell }) => [a, b].map((key) => getCell(byKey.get(key) as Side))),
      workspace,
    ]);
    return {
      count: suspected.length,
      columns: COLUMNS.map(({ name }) => name),
      needsName: false,
      build: async () => ({ name: "Duplicates", columns: COLUMNS, batches: [rows], frozenColumns: 1 }),
    };
  });
}
