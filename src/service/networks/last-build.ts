import { dataError } from "../../domain/errors.js";
import type { Network, NetworkKind } from "../../domain/network.js";
import type { Scope } from "../../domain/paper.js";
import { DEFAULT_LIMITS, plainSpec, type Recipe } from "../../domain/recipe.js";
import { flagsOf } from "../command-line.js";
import type { Context } from "../context.js";
import type { Basis, Emptiness, KeptBuild, Parts } from "../ports/builds.js";
import type { LibraryReader } from "../ports/library.js";
import type { Computed } from "./compute.js";
import { partsOf } from "./parts.js";

export type LastBuild = KeptBuild & {
  /** Whether the papers in its scope, or the labels of their references, have changed since. */
  stale: boolean;
  /** The arguments, after `b2g`, that make it again. */
  again: string[];
};

export const networksFolder = (context: Context): string => context.workspace.path("networks");

export const basisOf = async (library: LibraryReader, { scope, networks }: Recipe): Promise<Basis> => ({
  corpus_hash: await library.papers.corpusHash(scope),
  descriptions_hash: networks.some(({ kind }) => kind === "cocitation")
    ? await library.prospects.descriptionsHash()
    : null,
});

export const isSameBasis = (a: Basis, b: Basis): boolean =>
  a.corpus_hash === b.corpus_hash && a.descriptions_hash === b.descriptions_hash;

/** Nothing before the first build. Pass `library` if it is open already. */
export async function lastBuild(context: Context, library?: LibraryReader): Promise<LastBuild | undefined> {
  const kept = await context.ports.builds.last(networksFolder(context));
  if (!kept) return undefined;
  const basis = await (library ? basisOf(library, kept.recipe) : context.read((open) => basisOf(open, kept.recipe)));
  return { ...kept, stale: !isSameBasis(basis, kept.basis), again: ["build", ...flagsOf(kept.recipe.flags)] };
}

async function computed(recipe: Recipe, context: Context): Promise<Map<string, Computed>> {
  const { loadCorpus } = await import("./corpus.js");
  const { computeNetworks } = await import("./compute.js");
  const corpus = await context.read((library) => loadCorpus(library.corpus, recipe));
  const results = new Map<string, Computed>();
  for await (const result of computeNetworks(recipe, corpus, context)) results.set(result.spec.kind, result);
  return results;
}

/** One network of the last build, by its name in `build.recipe.networks`, just as it was built. */
export async function builtNetwork(context: Context, build: LastBuild, name: string): Promise<Network> {
  const network = await build.read(name, "network");
  if (network) return network;
  const networks = build.recipe.networks.filter((spec) => spec.name === name);
  const [again] = build.stale ? [] : (await computed({ ...build.recipe, networks }, context)).values();
  if (again) return again.network;
  throw dataError(`The last build's copy of ${name} is missing or damaged. Build again.`, { fix: build.again });
}

export type Current<Part extends keyof Parts> = {
  scope: Scope;
  /** The kinds known to be empty, among those asked for and those of the last build. */
  empty: Map<NetworkKind, Emptiness>;
  /** In the order of the kinds asked for. */
  parts: Parts[Part][];
};

/**
 * Networks of the papers as they are now: from the last build where it is current and has them, else computed in
 * memory with its options, so that every command numbers the clusters alike. Call it with the library closed.
 */
export async function currentNetworks<Part extends keyof Parts>(
  context: Context,
  kinds: readonly NetworkKind[],
  part: Part,
): Promise<Current<Part>> {
  const build = await lastBuild(context);
  const recipe = build?.recipe ?? {
    networks: [],
    scope: "all",
    counting: "full",
    ...DEFAULT_LIMITS,
    thesaurus: null,
    flags: {},
  };
  const specs = kinds.map(
    (kind) => recipe.networks.find((spec) => spec.kind === kind) ?? plainSpec(kind, recipe.scope),
  );
  const current = build?.stale ? undefined : build;
  const isKept = (name: string, kind: NetworkKind): boolean =>
    recipe.networks.find((spec) => spec.kind === kind)?.name === name;
  const kept = await Promise.all(
    specs.map(({ name, kind }) => (isKept(name, kind) ? current?.read(name, part) : undefined)),
  );
  const empty = new Map<NetworkKind, Emptiness>();
  for (const each of current?.empty ?? []) if (isKept(each.name, each.kind)) empty.set(each.kind, each);

  const networks = specs.filter((_, at) => !kept[at]).map((spec) => ({ ...spec, layout: false }));
  const fresh = networks.length > 0 ? await computed({ ...recipe, networks }, context) : new Map<string, Computed>();
  for (const { spec, emptiness } of fresh.values()) if (emptiness) empty.set(spec.kind, emptiness);
  if (build?.stale) {
    context.warn(
      `The library has changed since the last build, so this was computed afresh. ${context.commandLine(...build.again)} brings the files up to date.`,
    );
  }
  const parts = kinds.map((kind, at) => kept[at] ?? partsOf((fresh.get(kind) as Computed).network)[part]);
  return { scope: recipe.scope, empty, parts };
}

/** Each paper's cluster in the coupling network, by id. Call it with the library closed. */
export async function paperClusters(context: Context): Promise<Map<string, number>> {
  return new Map((await currentNetworks(context, ["bibliographic_coupling"], "membership")).parts[0]);
}

/** The keys that explain an empty network; none for one with links. */
export function explained(
  { empty }: Pick<Current<"network">, "empty">,
  kind: NetworkKind,
  context: Context,
): { reason?: string; fix_command?: string } {
  const why = empty.get(kind);
  return why ? { reason: why.reason, fix_command: context.commandLine(...why.fix) } : {};
}

export function whyNoClusters(
  current: Pick<Current<"network">, "empty">,
  kind: NetworkKind,
  context: Context,
): ReturnType<typeof explained> {
  const unclustered = {
    reason: `The networks file turned clustering off for ${kind}.`,
    fix_command: context.commandLine("build"),
  };
  return current.empty.has(kind) ? explained(current, kind, context) : unclustered;
}
