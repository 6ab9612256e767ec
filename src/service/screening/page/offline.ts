import type { Stage } from "../../../domain/records/decision.js";
import type { Context } from "../../pipeline/context.js";
import type { LibraryReader } from "../../ports.js";
import type { SheetEntry, SheetOptions } from "../sheet-columns.js";
import { readWorkspaceId } from "../workspace-id.js";
import { readPagePapers } from "./papers.js";
import type { OfflineSetup } from "./ports.js";

/** What the offline page holds: the papers that a sheet of the same dump would have, in its order. */
export async function readOfflineSetup(
  library: LibraryReader,
  entries: readonly SheetEntry[],
  { protocol, screener, stage }: SheetOptions & { stage: Stage },
  context: Context,
): Promise<OfflineSetup> {
  const workspace = await readWorkspaceId(library);
  const papers = await readPagePapers(
    library,
    entries.map(({ state }) => state.key),
  );
  return {
    // Pages of one review and stage share their stored votes, so a newer file strands none of an older one's.
    id: `${workspace}-${stage}`,
    title: context.workspace.manifest.name,
    by: screener ?? null,
    workspace,
    stage,
    protocol,
    papers: papers.map((paper, at) => ({ ...paper, why: entries[at].why, revision: entries[at].state.revision })),
  };
}
