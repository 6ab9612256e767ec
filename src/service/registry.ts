import type { Command } from "./command.js";

/** In the order of help. Each loads on demand, since building every schema would double start-up time. */
const COMMANDS = {
  init: () => import("./commands/init.js"),

  seed: () => import("./commands/seed.js"),
  chain: () => import("./commands/chain.js"),

  "curate dump": () => import("./commands/curate-dump.js"),
  "curate apply": () => import("./commands/curate-apply.js"),
  "curate accept": () => import("./commands/curate-accept.js"),
  "curate reject": () => import("./commands/curate-reject.js"),
  "curate reset": () => import("./commands/curate-reset.js"),
  "curate filter": () => import("./commands/curate-filter.js"),
  "curate approve": () => import("./commands/curate-approve.js"),
  "curate deny": () => import("./commands/curate-deny.js"),
  "curate merge": () => import("./commands/curate-merge.js"),
  "curate split": () => import("./commands/curate-split.js"),

  build: () => import("./commands/build.js"),

  "read list": () => import("./commands/read-list.js"),
  "read show": () => import("./commands/read-show.js"),
  "read stats": () => import("./commands/read-stats.js"),
  "read top": () => import("./commands/read-top.js"),
  "read clusters": () => import("./commands/read-clusters.js"),
  "read order": () => import("./commands/read-order.js"),

  "read duplicates": () => import("./commands/read-duplicates.js"),
  "read proposals": () => import("./commands/read-proposals.js"),
  "read log": () => import("./commands/read-log.js"),
  "read prisma": () => import("./commands/read-prisma.js"),

  export: () => import("./commands/export.js"),

  "snapshot create": () => import("./commands/snapshot-create.js"),
  "snapshot list": () => import("./commands/snapshot-list.js"),
  "snapshot diff": () => import("./commands/snapshot-diff.js"),
  "snapshot restore": () => import("./commands/snapshot-restore.js"),

  status: () => import("./commands/status.js"),
  validate: () => import("./commands/validate.js"),

  "skill add": () => import("./commands/skill-add.js"),
  "skill providers": () => import("./commands/skill-providers.js"),
  "skill serve": () => import("./commands/skill-serve.js"),
  schema: () => import("./commands/schema.js"),
  "schema plan": () => import("./commands/schema-plan.js"),
};

export type CommandName = keyof typeof COMMANDS;

type TypesOf<Name extends CommandName> = NonNullable<Awaited<ReturnType<(typeof COMMANDS)[Name]>>["default"]["types"]>;
export type InputOf<Name extends CommandName> = TypesOf<Name>["input"];
export type DataOf<Name extends CommandName> = TypesOf<Name>["data"];

export const COMMAND_NAMES = Object.keys(COMMANDS) as CommandName[];

export const isCommandName = (name: string): name is CommandName => Object.hasOwn(COMMANDS, name);

export const loadCommand = async (name: CommandName): Promise<Command> => (await COMMANDS[name]()).default;
