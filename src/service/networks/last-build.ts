import { dataError } from "../../domain/common/errors.js";
import type { BuildOptions, NetworkSpec } from "../../domain/networks/build-options.js";
import type { Network, NetworkKind } from "../../domain/networks/network.js";
import { flagsOf } from "../pipeline/command-line.js";
import type { Context } from "../pipeline/context.js";
import type { LibraryReader } from "../ports.js";
import type { Computed } from "./compute.js";
import type { InputHashes, SavedBuild } from "./ports.js";

export type LastBuild = SavedBuild & {
  /** Whether the papers in its scope, or the labels of their references, have changed since. */
  stale: boolean;
  /** The arguments, after `b2g`, that make it again. */
  again: string[];
};

export const networksFolder = (context: Context): string => context.workspace.path("networks");

export const readInputHashes = async (
  library: LibraryReader,
  { scope, networks }: BuildOptions,
): Promise<InputHashes> => ({
  corpus_hash: await library.papers.corpusHash(scope),
  descriptions_hash: networks.some(({ kind }) => kind === "cocitation")
    ? await library.buildChecks.descriptionsHash()
    : null,
});

export const sameInputHashes = (a: InputHashes, b: InputHashes): boolean =>
  a.corpus_hash === b.corpus_hash && a.descriptions_hash === b.descriptions_hash;

/** Nothing before the first build. Pass `library` if it is open already. */
export async function lastBuild(context: Context, library?: LibraryReader): Promise<LastBuild | undefined> {
  const kept = await context.ports.builds.last(networksFolder(context));
  if (!kept) return undefined;
  const basis = await (library
    ? readInputHashes(library, kept.recipe)
    : context.read((open) => readInputHashes(open, kept.recipe)));
  return { ...kept, stale: !sameInputHashes(basis, kept.basis), again: ["build", ...flagsOf(kept.recipe.flags)] };
}

/** Some networks with a recipe's options, in memory only. The code for it loads only when there are any. */
export async function computeAgain(
  options: BuildOptions,
  networks: NetworkSpec[],
  context: Context,
): Promise<Computed[]> {
  if (networks.length === 0) return [];
  const { loadCorpus } = await import("./corpus.js");
  const { computeNetworks } = await import("./compute.js");
  const recipe = { ...options, networks };
  const corpus = await context.read((library) => loadCorpus(library.corpus, recipe));
  const results: Computed[] = [];
  for await (const result of computeNetworks(recipe, corpus, context)) results.push(result);
  return results;
}

/** One network of the last build, by its name in `build.recipe.networks`, just as it was built. */
export async function builtNetwork(context: Context, build: LastBuild, name: string): Promise<Network> {
  const network = await build.read(name, "network");
  if (network) return network;
  const networks = build.recipe.networks.filter((spec) => spec.name === name);
  const [again] = build.stale ? [] : await computeAgain(build.recipe, networks, context);
  if (again) return again.network;
  throw dataError(`The last build's copy of ${name} is missing or damaged. Build again.`, { fix: build.again });
}

/** The kinds that a current build shows to have links. */
export function linkedKinds(build: LastBuild | undefined): NetworkKind[] {
  if (!build || build.stale) return [];
  return build.recipe.networks
    .filter(({ name }) => build.empty.every((each) => each.name !== name))
    .map(({ kind }) => kind);
}
