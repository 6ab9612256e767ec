/** Reads the workspace's last build, checks whether it is up to date, and recomputes networks that it lacks. */

import { dataError } from "../../domain/common/errors.js";
import { sha256 } from "../../domain/common/hash.js";
import type { BuildOptions, NetworkSpec } from "../../domain/networks/build-options.js";
import { isCocitationKind, type Network, type NetworkKind } from "../../domain/networks/network.js";
import { SAVED_RANKING_LENGTH, summarizeNetwork } from "../../domain/networks/overview.js";
import { toFlags } from "../pipeline/command-line.js";
import type { Context } from "../pipeline/context.js";
import type { LibraryReader } from "../ports.js";
import type { ComputedNetwork } from "./compute.js";
import { readMatchingIds } from "./paper-selection.js";
import type { InputHashes, NetworkParts, SavedBuild } from "./ports.js";

export type LastBuild = SavedBuild & {
  /** Whether the papers in its scope, those that its `--where` matches, or the metadata of cited works have changed. */
  stale: boolean;
  /** The arguments after `b2g` that repeat the build. */
  rebuildArguments: string[];
};

export const networksFolder = (context: Context): string => context.workspace.path("networks");

/** Hashes the data that a build depends on. Only co-citation depends on the metadata of cited works. */
export const readInputHashes = async (
  library: LibraryReader,
  { scope, networks, where }: BuildOptions,
): Promise<InputHashes> => ({
  corpus_hash: await library.papers.corpusHash(scope),
  descriptions_hash: networks.some(({ kind }) => isCocitationKind(kind))
    ? await library.buildChecks.descriptionsHash()
    : null,
  selection_hash: where && sha256([...((await readMatchingIds(library, where)) ?? [])].join()),
});

export const sameInputHashes = (a: InputHashes, b: InputHashes): boolean =>
  a.corpus_hash === b.corpus_hash &&
  a.descriptions_hash === b.descriptions_hash &&
  a.selection_hash === b.selection_hash;

/** Derives the parts that a build saves separately, so that a command can read only the one that it needs. */
export const splitIntoParts = (network: Network): NetworkParts => ({
  network,
  overview: summarizeNetwork(network, SAVED_RANKING_LENGTH),
  membership:
    network.kind === "bibliographic_coupling"
      ? network.nodes.flatMap(({ id, community }) => (community ? [[id, community]] : []))
      : [],
});

/** Returns the last build, or `undefined` if there is none. Pass `library` if it is already open. */
export async function readLastBuild(context: Context, library?: LibraryReader): Promise<LastBuild | undefined> {
  const saved = await context.ports.builds.last(networksFolder(context));
  if (!saved) return undefined;
  const inputHashes = await (library
    ? readInputHashes(library, saved.recipe)
    : context.read((open) => readInputHashes(open, saved.recipe)));
  return {
    ...saved,
    stale: !sameInputHashes(inputHashes, saved.basis),
    rebuildArguments: ["build", ...toFlags(saved.recipe.flags)],
  };
}

/**
 * Computes networks with the given build options and writes no files. The code that computes them is loaded only if
 * there are any.
 */
export async function computeInMemory(
  options: BuildOptions,
  networks: NetworkSpec[],
  context: Context,
): Promise<ComputedNetwork[]> {
  if (networks.length === 0) return [];
  const { loadCorpus } = await import("./corpus.js");
  const { computeNetworks } = await import("./compute.js");
  const narrowed = { ...options, networks };
  const corpus = await context.read((library) => loadCorpus(library, narrowed));
  const results: ComputedNetwork[] = [];
  for await (const result of computeNetworks(narrowed, corpus, context)) results.push(result);
  return results;
}

/**
 * Returns the named network of the last build, exactly as it was built. If its saved copy is missing or damaged, it is
 * recomputed, provided that the build is up to date.
 */
export async function readBuiltNetwork(context: Context, build: LastBuild, name: string): Promise<Network> {
  const network = await build.read(name, "network");
  if (network) return network;
  const networks = build.recipe.networks.filter((spec) => spec.name === name);
  const [recomputed] = build.stale ? [] : await computeInMemory(build.recipe, networks, context);
  if (recomputed) return recomputed.network;
  throw dataError(`The last build's copy of ${name} is missing or damaged. Build again.`, {
    fix: build.rebuildArguments,
  });
}

/** The network kinds that have links in the last build. Returns none if that build is out of date. */
export function listLinkedKinds(build: LastBuild | undefined): NetworkKind[] {
  if (!build || build.stale) return [];
  return build.recipe.networks
    .filter(({ name }) => build.empty.every((each) => each.name !== name))
    .map(({ kind }) => kind);
}
