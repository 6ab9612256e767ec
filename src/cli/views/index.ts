import { loadCatalog } from "../../service/catalog.js";
import type { CommandName } from "../../service/registry.js";
import type { View } from "./view.js";

export const VIEWS: { [Name in CommandName]: () => Promise<View<Name>> } = {
  init: async () => (await import("./init.js")).init,

  seed: async () => (await import("./seed.js")).seed,
  chain: async () => (await import("./chain.js")).chain,

  "curate dump": async () => (await import("./sheet.js")).dump,
  "curate apply": async () => (await import("./sheet.js")).apply,
  "curate accept": async () => (await import("./decide.js")).accept,
  "curate reject": async () => (await import("./decide.js")).reject,
  "curate reset": async () => (await import("./decide.js")).reset,
  "curate filter": async () => (await import("./decide.js")).filter,
  "curate approve": async () => (await import("./proposals.js")).approve,
  "curate deny": async () => (await import("./proposals.js")).deny,
  "curate merge": async () => (await import("./duplicates.js")).merge,
  "curate split": async () => (await import("./duplicates.js")).split,

  build: async () => (await import("./build.js")).build,

  "read list": async () => (await import("./read-list.js")).readList,
  "read show": async () => (await import("./read-show.js")).readShow,
  "read stats": async () => (await import("./read-stats.js")).readStats,
  "read top": async () => (await import("./read-networks.js")).top,
  "read clusters": async () => (await import("./read-networks.js")).clusters,
  "read order": async () => (await import("./read-networks.js")).order,

  "read duplicates": async () => (await import("./duplicates.js")).readDuplicates,
  "read proposals": async () => (await import("./proposals.js")).readProposals,
  "read log": async () => (await import("./read-log.js")).readLog(await loadCatalog()),
  "read prisma": async () => (await import("./prisma.js")).readPrisma,

  export: async () => (await import("./export.js")).exportFiles,

  "snapshot create": async () => (await import("./snapshot.js")).snapshotCreate,
  "snapshot list": async () => (await import("./snapshot.js")).snapshotList,
  "snapshot diff": async () => (await import("./snapshot.js")).snapshotDiff,
  "snapshot restore": async () => (await import("./snapshot.js")).snapshotRestore,

  status: async () => (await import("./status.js")).status,
  validate: async () => (await import("./status.js")).validate,

  "skill add": async () => (await import("./skill.js")).add,
  "skill providers": async () => (await import("./skill.js")).providers,
  "skill serve": async () => (await import("./skill.js")).serve,
  schema: async () => (await import("./schema.js")).schema,
  "schema plan": async () => (await import("./schema.js")).plan,
};
