import type { CommandName } from "../../service/registry.js";
import { loadCommandList } from "../command-list.js";
import type { View } from "./common.js";

/** The view of each command. A view is loaded only when its command prints for people. */
export const VIEWS: { [Name in CommandName]: () => Promise<View<Name>> } = {
  init: async () => (await import("./workspace.js")).init,

  seed: async () => (await import("./search.js")).seed,
  chain: async () => (await import("./chaining.js")).chain,

  "curate protocol": async () => (await import("./protocol.js")).curateProtocol,
  "curate dump": async () => (await import("./screening.js")).dump,
  "curate serve": async () => (await import("./screening-page.js")).serve,
  "curate apply": async () => (await import("./screening.js")).apply,
  "curate accept": async () => (await import("./screening.js")).accept,
  "curate reject": async () => (await import("./screening.js")).reject,
  "curate maybe": async () => (await import("./screening.js")).maybe,
  "curate reset": async () => (await import("./screening.js")).reset,
  "curate filter": async () => (await import("./screening.js")).filter,
  "curate stop": async () => (await import("./votes.js")).curateStop,
  "curate approve": async () => (await import("./proposals.js")).approve,
  "curate deny": async () => (await import("./proposals.js")).deny,
  "curate merge": async () => (await import("./duplicates.js")).merge,
  "curate split": async () => (await import("./duplicates.js")).split,
  "curate link": async () => (await import("./studies.js")).link,
  "curate unlink": async () => (await import("./studies.js")).unlink,
  "curate tag": async () => (await import("./studies.js")).tag,
  "curate set": async () => (await import("./studies.js")).set,

  build: async () => (await import("./networks.js")).build,

  "read list": async () => (await import("./papers.js")).readList,
  "read show": async () => (await import("./papers.js")).readShow,
  "read related": async () => (await import("./related.js")).readRelated,
  "read stats": async () => (await import("./stats.js")).readStats,
  "read analysis": async () => (await import("./analyses.js")).readAnalysis,
  "read top": async () => (await import("./networks.js")).top,
  "read clusters": async () => (await import("./networks.js")).clusters,
  "read order": async () => (await import("./networks.js")).order,

  "read duplicates": async () => (await import("./duplicates.js")).readDuplicates,
  "read protocol": async () => (await import("./protocol.js")).readProtocol,
  "read studies": async () => (await import("./studies.js")).readStudies,
  "read progress": async () => (await import("./votes.js")).readProgress,
  "read conflicts": async () => (await import("./votes.js")).readConflicts,
  "read proposals": async () => (await import("./proposals.js")).readProposals,
  "read log": async () => (await import("./workspace.js")).readLog(await loadCommandList()),
  "read prisma": async () => (await import("./prisma.js")).readPrisma,

  export: async () => (await import("./export.js")).exportFiles,

  "snapshot create": async () => (await import("./snapshots.js")).snapshotCreate,
  "snapshot list": async () => (await import("./snapshots.js")).snapshotList,
  "snapshot diff": async () => (await import("./snapshots.js")).snapshotDiff,
  "snapshot restore": async () => (await import("./snapshots.js")).snapshotRestore,

  status: async () => (await import("./workspace.js")).status,
  validate: async () => (await import("./workspace.js")).validate,

  "skill add": async () => (await import("./agents.js")).add,
  "skill providers": async () => (await import("./agents.js")).providers,
  "skill serve": async () => (await import("./agents.js")).serve,
  schema: async () => (await import("./agents.js")).schema,
  "schema plan": async () => (await import("./agents.js")).plan,
};
