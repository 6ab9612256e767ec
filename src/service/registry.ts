import type { Command } from "./pipeline/command.js";

/**
 * Every command, in the order that help lists them. Each is loaded on demand, since building all their schemas would
 * double start-up time.
 */
const COMMANDS = {
  init: () => import("./workspace/init.js"),

  seed: () => import("./search/seed.js"),
  chain: () => import("./chaining/chain.js"),

  "curate protocol": () => import("./screening/protocol/curate-protocol.js"),
  "curate dump": () => import("./screening/curate-dump.js"),
  "curate serve": () => import("./screening/page/curate-serve.js"),
  "curate apply": () => import("./screening/sheets/curate-apply.js"),
  "curate accept": () => import("./screening/decisions/curate-accept.js"),
  "curate reject": () => import("./screening/decisions/curate-reject.js"),
  "curate maybe": () => import("./screening/decisions/curate-maybe.js"),
  "curate reset": () => import("./screening/decisions/curate-reset.js"),
  "curate filter": () => import("./screening/decisions/curate-filter.js"),
  "curate stop": () => import("./screening/progress/curate-stop.js"),
  "curate approve": () => import("./screening/proposals/curate-approve.js"),
  "curate deny": () => import("./screening/proposals/curate-deny.js"),
  "curate merge": () => import("./duplicates/curate-merge.js"),
  "curate split": () => import("./duplicates/curate-split.js"),
  "curate link": () => import("./studies/curate-link.js"),
  "curate unlink": () => import("./studies/curate-unlink.js"),
  "curate tag": () => import("./studies/curate-tag.js"),
  "curate set": () => import("./studies/curate-set.js"),

  build: () => import("./networks/build.js"),

  "read list": () => import("./papers/read-list.js"),
  "read show": () => import("./papers/read-show.js"),
  "read related": () => import("./papers/read-related.js"),
  "read stats": () => import("./analyses/read-stats.js"),
  "read analysis": () => import("./analyses/read-analysis.js"),
  "read top": () => import("./networks/read-top.js"),
  "read clusters": () => import("./networks/read-clusters.js"),
  "read order": () => import("./networks/read-order.js"),

  "read duplicates": () => import("./duplicates/read-duplicates.js"),
  "read protocol": () => import("./screening/protocol/read-protocol.js"),
  "read studies": () => import("./studies/read-studies.js"),
  "read progress": () => import("./screening/progress/read-progress.js"),
  "read conflicts": () => import("./screening/progress/read-conflicts.js"),
  "read proposals": () => import("./screening/proposals/read-proposals.js"),
  "read log": () => import("./workspace/read-log.js"),
  "read prisma": () => import("./prisma/read-prisma.js"),

  export: () => import("./export/export.js"),

  "snapshot create": () => import("./snapshots/snapshot-create.js"),
  "snapshot list": () => import("./snapshots/snapshot-list.js"),
  "snapshot diff": () => import("./snapshots/snapshot-diff.js"),
  "snapshot restore": () => import("./snapshots/snapshot-restore.js"),

  status: () => import("./workspace/status.js"),
  validate: () => import("./workspace/validate.js"),

  "skill add": () => import("./agents/skill-add.js"),
  "skill providers": () => import("./agents/skill-providers.js"),
  "skill serve": () => import("./agents/skill-serve.js"),
  schema: () => import("./agents/schema.js"),
  "schema plan": () => import("./agents/schema-plan.js"),
};

export type CommandName = keyof typeof COMMANDS;

type TypesOf<Name extends CommandName> = NonNullable<Awaited<ReturnType<(typeof COMMANDS)[Name]>>["default"]["types"]>;
export type InputOf<Name extends CommandName> = TypesOf<Name>["input"];
export type DataOf<Name extends CommandName> = TypesOf<Name>["data"];

export const COMMAND_NAMES = Object.keys(COMMANDS) as CommandName[];

export const isCommandName = (name: string): name is CommandName => Object.hasOwn(COMMANDS, name);

export const loadCommand = async (name: CommandName): Promise<Command> => (await COMMANDS[name]()).default;
