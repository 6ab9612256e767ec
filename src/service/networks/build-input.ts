/** The flags of `build`, and how they and the files that they name become build options. */

import * as z from "zod";
import {
  type BuildOptions,
  DEFAULT_LIMITS,
  defaultSpec,
  type NetworkSpec,
} from "../../domain/networks/build-options.js";
import { COUNTINGS, isDefaultKind, NETWORK_KINDS } from "../../domain/networks/network.js";
import { SCOPES } from "../../domain/records/paper.js";
import type { Context } from "../pipeline/context.js";
import { choice, choices, limit, text } from "../pipeline/flags.js";
import { prepareWhere, whereFlag } from "../selection/where.js";
import { countingFlags, readCountingChoices } from "./counting-flags.js";

export const buildInput = z.object({
  scope: choice(
    SCOPES,
    "Which papers; accepted is seeds plus accepted papers, and included is what PRISMA counts as included. Rejected papers are in none",
  ).default("all"),
  where: whereFlag(),
  kind: choices(NETWORK_KINDS, "The networks to build; by default the first six").optional(),
  counting: choice(COUNTINGS, "fractional keeps long author or reference lists from dominating").default("full"),
  min_weight: z.number().min(0).optional().meta({ description: "Drop links that weigh less", value: "N" }),
  resolution: z
    .number()
    .positive()
    .max(1e6)
    .default(1)
    .meta({ description: "Higher gives more, smaller clusters", value: "N" }),
  max_edges: limit("Past this many links, each node keeps its strongest, at least ten").default(
    DEFAULT_LIMITS.maxEdges,
  ),
  max_nodes: limit("Past this many nodes, the most frequent stay; papers always do", 2).default(
    DEFAULT_LIMITS.maxNodes,
  ),
  ...countingFlags,
  spec: text("YAML", "Build the networks that this file lists").optional(),
  out_dir: text("DIR", "Where the files go, instead of the workspace's networks/").optional(),
  max_citing: limit("Accepted and ignored: build uses no network", 0).optional(),
  email: text("ADDRESS", "Accepted and ignored").optional(),
});
export type BuildInput = z.output<typeof buildInput>;

/**
 * The flags that affect the build and differ from their defaults. Paths are made absolute, so that the build can be
 * repeated from any directory.
 */
function listChangedFlags({ email, max_citing, ...input }: BuildInput, { ports }: Context): BuildOptions["flags"] {
  const defaults: BuildOptions["flags"] = buildInput.parse({}, { jitless: true });
  const flags: BuildOptions["flags"] = { ...input };
  for (const key of ["thesaurus", "spec", "out_dir"] as const)
    flags[key] = input[key] && ports.host.resolvePath(input[key]);
  return Object.fromEntries(
    Object.entries(flags).filter(([key, value]) => key !== "preview" && value !== defaults[key]),
  );
}

/** The networks to build, from the `--spec` file if there is one and otherwise from the flags. */
async function readNetworkSpecs(
  { spec, kind: kinds, scope, min_weight, resolution }: BuildInput,
  context: Context,
): Promise<NetworkSpec[]> {
  if (spec === undefined) {
    const asked = NETWORK_KINDS.filter((kind) => kinds?.includes(kind) ?? isDefaultKind(kind));
    return asked.map((kind) => ({ ...defaultSpec(kind, scope), minWeight: min_weight ?? 0, resolution }));
  }
  if (min_weight !== undefined) context.warn("--min-weight is ignored with --spec. Set min_weight in the file.");
  const path = context.ports.host.resolvePath(spec);
  const { parseNetworkSpecs } = await import("./networks-file.js");
  const document = await context.ports.inputFiles.readNetworksFile(path);
  return parseNetworkSpecs(document, path, { scope, resolution }, (message) => context.warn(message));
}

export async function readBuildOptions(input: BuildInput, context: Context): Promise<BuildOptions> {
  const networks = await readNetworkSpecs(input, context);
  return {
    networks,
    scope: networks.every(({ scope }) => scope === "seeds") ? "seeds" : input.scope,
    where: await prepareWhere(input.where, context),
    counting: input.counting,
    maxEdges: input.max_edges,
    maxNodes: input.max_nodes,
    ...(await readCountingChoices(input, context)),
    flags: listChangedFlags(input, context),
  };
}
