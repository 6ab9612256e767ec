import { distinctBy } from "../../domain/common/collections.js";
import { type BuildOptions, DEFAULT_LIMITS, type NetworkSpec, plainSpec } from "../../domain/networks/build-options.js";
import type { NetworkKind } from "../../domain/networks/network.js";
import type { Scope } from "../../domain/records/paper.js";
import type { Context } from "../pipeline/context.js";
import { computeAgain, lastBuild } from "./last-build.js";
import { splitIntoParts } from "./parts.js";
import type { EmptyNetworkReason, NetworkParts } from "./ports.js";

/** The kinds known to be empty, among those asked for and those of the last build. */
type EmptyKinds = Map<NetworkKind, EmptyNetworkReason>;

/** `parts` is in the order of the kinds asked for. */
export type Current<Part extends keyof NetworkParts> = { scope: Scope; empty: EmptyKinds; parts: NetworkParts[Part][] };

type Explanation = { reason?: string; fix_command?: string };

const BEFORE_ANY_BUILD: BuildOptions = {
  networks: [],
  scope: "all",
  counting: "full",
  ...DEFAULT_LIMITS,
  thesaurus: null,
  flags: {},
};

/**
 * Networks of the papers as they are now: from the last build where it is current and has them, else computed in
 * memory with its options, so that every command numbers the clusters alike. Call it with the library closed.
 */
export async function currentNetworks<Part extends keyof NetworkParts>(
  context: Context,
  kinds: readonly NetworkKind[],
  part: Part,
): Promise<Current<Part>> {
  const build = await lastBuild(context);
  const recipe = build?.recipe ?? BEFORE_ANY_BUILD;
  const current = build?.stale ? undefined : build;
  const firstOfKind = new Map(distinctBy(recipe.networks, ({ kind }) => kind).map((spec) => [spec.kind, spec]));
  const empty: EmptyKinds = new Map();
  for (const each of current?.empty ?? [])
    if (firstOfKind.get(each.kind)?.name === each.name) empty.set(each.kind, each);

  const parts: NetworkParts[Part][] = [];
  const missing: NetworkSpec[] = [];
  for (const [at, kind] of kinds.entries()) {
    const spec = firstOfKind.get(kind);
    const kept = spec && (await current?.read(spec.name, part));
    if (kept) parts[at] = kept;
    else missing.push({ ...(spec ?? plainSpec(kind, recipe.scope)), layout: false });
  }
  for (const { network, emptiness } of await computeAgain(recipe, missing, context)) {
    parts[kinds.indexOf(network.kind)] = splitIntoParts(network)[part];
    if (emptiness) empty.set(network.kind, emptiness);
  }
  if (build?.stale) {
    const advice = `${context.commandLine(...build.again)} brings the files up to date.`;
    context.warn(`The library has changed since the last build, so the network was computed afresh. ${advice}`);
  }
  return { scope: recipe.scope, empty, parts };
}

/** Each paper's cluster in the coupling network, by id. Call it with the library closed. */
export async function paperClusters(context: Context): Promise<Map<string, number>> {
  return new Map((await currentNetworks(context, ["bibliographic_coupling"], "membership")).parts[0]);
}

/** The keys that explain an empty network; none for one with links. */
export function explained({ empty }: { empty: EmptyKinds }, kind: NetworkKind, context: Context): Explanation {
  const why = empty.get(kind);
  return why ? { reason: why.reason, fix_command: context.commandLine(...why.fix) } : {};
}

export function whyNoClusters(current: { empty: EmptyKinds }, kind: NetworkKind, context: Context): Explanation {
  if (current.empty.has(kind)) return explained(current, kind, context);
  return { reason: `The networks file turned clustering off for ${kind}.`, fix_command: context.commandLine("build") };
}
