// `--where`, the one way in which every command selects papers. docs/selecting.md describes the language.
import { listConditions, type Selection } from "../../domain/query/filter/selection.js";
import type { Context } from "../pipeline/context.js";
import { text } from "../pipeline/flags.js";

/** For the help of `read list`, which the errors and the other commands point to. */
export const WHERE_HELP =
  'In --where, whole words and "phrases" search titles, abstracts and keywords, with AND, OR, NOT, parentheses, * and ' +
  "NEAR/3. Fields: title: abstract: keyword: author: venue: country: type: language: tag: cluster: " +
  "status:candidate|accepted|rejected|included|maybe|conflict decided_by:NAME|filter|stop year:2010..2020 " +
  "citations:100.. has:abstract|doi|references cites:ID cited_by:ID.";

export const whereFlag = (purpose = "Only the papers that match") =>
  text("EXPRESSION", `${purpose}, such as "peat AND year:2010.."; see read list`).optional();

/**
 * Parses the flag's value into what `PaperFilter.where` takes. `cluster:` makes it read the library, so do not call it
 * inside `context.read`, except in `execute`.
 */
export async function prepareWhere(where: string | undefined, context: Context): Promise<Selection | undefined> {
  if (where === undefined) return undefined;
  const { selection, notes } = (await import("../../domain/query/filter/parse.js")).parseWhere(where);
  for (const note of notes) if (note.startsWith("AND and OR")) context.warn(`In --where, ${note}`);
  const wanted = listConditions(selection).filter((condition) => condition.kind === "cluster");
  if (wanted.length === 0) return selection;
  const clusters = await (await import("../networks/current.js")).readPaperClusters(context);
  for (const condition of wanted) {
    condition.ids = [...clusters].flatMap(([id, cluster]) => (cluster === condition.cluster ? id : []));
    if (condition.ids.length === 0)
      context.warn(`There is no cluster ${condition.cluster}. ${context.commandLine("read", "clusters")} lists them.`);
  }
  return selection;
}
