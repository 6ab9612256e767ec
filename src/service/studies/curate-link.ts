import * as z from "zod";
import { distinct } from "../../domain/common/collections.js";
import { usageError } from "../../domain/common/errors.js";
import { formatList } from "../../domain/common/text.js";
import { findNamedPapers } from "../papers/named-papers.js";
import { type Commit, defineChange, WRITES } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { actor, paperNames, text } from "../pipeline/flags.js";
import { describeReport, listStudies, study } from "./list-studies.js";

const input = z.object({
  ids: paperNames("The reports of one study"),
  name: text("NAME", "What to call the study; by default, the first author and year of its oldest report").optional(),
  by: actor().optional(),
});

const output = study.extend({ changed: z.boolean().describe("False if they already were this study") });

/** Joins the named papers, and any studies that they are in, into one study. Without `commit`, nothing is stored. */
function link(flags: z.output<typeof input>, context: Context, commit?: Commit): Promise<z.output<typeof output>> {
  return context.read(async (library) => {
    const named = new Set((await findNamedPapers(library, flags.ids)).map(({ key }) => key));
    const given = flags.name?.replace(/\s+/g, " ").trim();
    if (named.size < 2 && given === undefined) {
      const message = "--ids names one paper. Give two or more reports, or one with the --name of its study.";
      throw usageError(message, { fix: ["read", "studies"] });
    }
    const links = await library.studies.links();
    const touched = new Set(links.filter(({ paper }) => named.has(paper)).map((one) => one.study));
    const namesake = links.find(({ name }) => name !== null && name.toLowerCase() === given?.toLowerCase());
    if (namesake && !touched.has(namesake.study)) {
      context.warn(`A study is already named ${namesake.name}, so these reports join it. curate unlink undoes that.`);
      touched.add(namesake.study);
    }
    const joined = links.filter((one) => touched.has(one.study));
    const formerNames = distinct(joined.flatMap(({ name }) => name ?? []));
    const name = given ?? formerNames[0] ?? null;
    if (formerNames.length > 1) context.warn(`The studies ${formatList(formerNames)} become one, named ${name}.`);

    const papers = distinct([...joined.map(({ paper }) => paper), ...named]);
    const changed = touched.size !== 1 || papers.length !== joined.length || name !== joined[0].name;
    if (changed) await commit?.library.studies.link(papers, name, commit.runInfo.run);
    const after = [
      ...links.filter((one) => !touched.has(one.study)),
      ...papers.map((paper) => ({ paper, study: 0, name })),
    ];
    const [result] = (await listStudies(library, after)).filter(({ reports }) => papers.includes(reports[0].key));
    return { name: result.name, reports: result.reports.map(describeReport), changed };
  });
}

export default defineChange({
  name: "curate link",
  summary: "Say that several reports are one study",
  details:
    "Each report keeps its own decisions, and PRISMA counts the study once. A report that is already linked brings " +
    "the rest of its study. For two records of one report, use curate merge.",
  examples: ['b2g curate link --ids 10.5555/fen.7 W2741809807 --name "Fen rewetting trial"'],
  input,
  output,
  effects: WRITES,
  preview: link,
  execute: link,
});
