// Selects the built networks to export, for the network and map formats.

import { dataError } from "../../domain/common/errors.js";
import { formatCount, formatList } from "../../domain/common/text.js";
import type { NetworkSpec } from "../../domain/networks/build-options.js";
import type { Network } from "../../domain/networks/network.js";
import { describeUnnamedWorks } from "../networks/build-report.js";
import { computeInMemory, type LastBuild, readBuiltNetwork, readLastBuild } from "../networks/last-build.js";
import type { Context } from "../pipeline/context.js";
import type { Format, PlannedFile, Selection } from "./plan.js";

export type Built = { build: LastBuild; networks: Network[] };

/** What to do if the library has changed since the build: export the build as it is, or compute its networks again. */
type IfStale = "warn" | "recompute";

async function recompute(build: LastBuild, specs: NetworkSpec[], context: Context): Promise<Built> {
  const computed = await computeInMemory(build.recipe, specs, context);
  const advice = `${context.commandLine(...build.rebuildArguments)} brings the build up to date.`;
  context.warn(`The build is stale, so the networks were computed afresh from the library as it is now. ${advice}`);
  const empty = computed.flatMap(({ spec: { name, kind }, emptyReason }) =>
    emptyReason ? { name, kind, ...emptyReason } : [],
  );
  return { build: { ...build, empty }, networks: computed.map(({ network }) => network) };
}

async function readAsBuilt(build: LastBuild, specs: NetworkSpec[], context: Context): Promise<Built> {
  if (build.stale) {
    const again = context.commandLine(...build.rebuildArguments);
    context.warn(`The build is stale: the library has changed since. To export it as it is now, first run ${again}`);
  }
  const networks: Network[] = [];
  for (const { name } of specs) networks.push(await readBuiltNetwork(context, build, name));
  return { build, networks };
}

/** Reads the networks that `--kind` selects from the last build. */
async function readSelectedNetworks({ kind: kinds }: Selection, context: Context, ifStale: IfStale): Promise<Built> {
  const build = await readLastBuild(context);
  if (!build) throw dataError("There are no networks to export yet. Build them first.", { fix: ["build"] });
  const missing = kinds?.filter((kind) => !build.recipe.networks.some((spec) => spec.kind === kind)) ?? [];
  if (missing.length > 0) {
    throw dataError(`The last build did not include ${formatList(missing)}. Build it, or change --kind.`, {
      fix: ["build"],
    });
  }
  const specs = build.recipe.networks.filter(({ kind }) => kinds?.includes(kind) ?? true);
  const built = await (build.stale && ifStale === "recompute" ? recompute : readAsBuilt)(build, specs, context);
  for (const warning of built.networks.flatMap((network) => describeUnnamedWorks(network, context) ?? []))
    context.warn(warning);
  return built;
}

/**
 * The selected networks that have at least `fewestNodes` nodes. The format cannot show the others, so they are left out
 * with a warning.
 */
export async function readUsableNetworks(
  selection: Selection,
  context: Context,
  fewestNodes: number,
  ifStale: IfStale = "warn",
): Promise<Built> {
  const { build, networks } = await readSelectedNetworks(selection, context, ifStale);
  const usable = networks.filter(({ nodes }) => nodes.length >= fewestNodes);
  const unusable = networks
    .filter((network) => !usable.includes(network))
    .sort((a, b) => b.nodes.length - a.nodes.length)
    .map(({ name, nodes }) => {
      const empty = build.empty.find((each) => each.name === name);
      const reason =
        empty?.reason ?? `It has ${formatCount(nodes.length, "node")}, and this format needs ${fewestNodes}.`;
      return { name, reason, fix: empty?.fix ?? ["export", "--format", "graphml"] };
    });
  if (usable.length === 0) {
    const [{ name, reason, fix }] = unusable;
    throw dataError(`There is no network to draw, not even ${name}. ${reason}`, { fix });
  }
  for (const { name, reason } of unusable) context.warn(`${name} is left out. ${reason}`);
  return { build, networks: usable };
}

/** Declares a format that writes separate files for each network, in a folder named after the network. */
export function perNetwork(planFiles: (network: Network, context: Context) => PlannedFile[], fewestNodes = 0): Format {
  return {
    takes: ["kind"],
    async plan(selection, context) {
      const { networks } = await readUsableNetworks(selection, context, fewestNodes);
      const files = networks.flatMap((network) =>
        planFiles(network, context).map((file) => ({ ...file, name: `${network.name}/${file.name}` })),
      );
      return { files, networks: networks.length };
    },
  };
}
