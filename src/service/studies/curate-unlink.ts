import * as z from "zod";
import { formatList } from "../../domain/common/text.js";
import { findNamedPapers } from "../papers/named-papers.js";
import { type Commit, defineChange, WRITES } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { actor, paperNames } from "../pipeline/flags.js";

const input = z.object({ ids: paperNames("The reports to take out of their studies"), by: actor().optional() });

const output = z.object({ unlinked_count: z.int(), ids: z.array(z.string()).describe("The reports that had a link") });

/** Without `commit`, it is a preview. */
function unlink({ ids }: z.output<typeof input>, context: Context, commit?: Commit): Promise<z.output<typeof output>> {
  return context.read(async (library) => {
    const papers = await findNamedPapers(library, ids);
    const linked = new Set((await library.studies.links()).map(({ paper }) => paper));
    const alone = papers.filter(({ key }) => !linked.has(key));
    if (alone.length > 0) context.warn(`Not linked to any study: ${formatList(alone.map(({ id }) => id))}.`);
    const unlinked = papers.filter(({ key }) => linked.has(key));
    await commit?.library.studies.unlink(
      unlinked.map(({ key }) => key),
      commit.runInfo.run,
    );
    return { unlinked_count: unlinked.length, ids: unlinked.map(({ id }) => id) };
  });
}

export default defineChange({
  name: "curate unlink",
  summary: "Make each of these reports a study of its own again",
  details: "The study's other reports stay linked, and no decision changes.",
  examples: ["b2g curate unlink --ids 10.5555/fen.7"],
  input,
  output,
  effects: WRITES,
  preview: unlink,
  execute: unlink,
});
