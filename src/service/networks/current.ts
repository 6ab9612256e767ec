/** Gives the `read` commands networks that match the library as it is now, whether or not a build is up to date. */

import { distinctBy } from "../../domain/common/collections.js";
import {
  type BuildOptions,
  DEFAULT_LIMITS,
  defaultSpec,
  type NetworkSpec,
} from "../../domain/networks/build-options.js";
import type { NetworkKind } from "../../domain/networks/network.js";
import type { Scope } from "../../domain/records/paper.js";
import type { Context } from "../pipeline/context.js";
import { computeInMemory, readLastBuild, splitIntoParts } from "./last-build.js";
import type { EmptyNetworkReason, NetworkParts } from "./ports.js";

/** The network kinds known to have no links, among those requested and those of the last build, with the reasons. */
type EmptyKinds = Map<NetworkKind, EmptyNetworkReason>;

/** The requested part of each network. `parts` has the same order as the requested kinds. */
export type CurrentNetworks<Part extends keyof NetworkParts> = {
  scope: Scope;
  empty: EmptyKinds;
  parts: NetworkParts[Part][];
};

type Explanation = { reason?: string; fix_command?: string };

const DEFAULT_OPTIONS: BuildOptions = {
  networks: [],
  scope: "all",
  counting: "full",
  ...DEFAULT_LIMITS,
  thesaurus: null,
  flags: {},
};

/**
 * Returns one part of each requested network. It comes from the last build if that is up to date and has the network.
 * Otherwise the network is computed in memory with the last build's options, so that all commands agree on the cluster
 * numbers. Call it while the library is closed.
 */
export async function readCurrentNetworks<Part extends keyof NetworkParts>(
  context: Context,
  kinds: readonly NetworkKind[],
  part: Part,
): Promise<CurrentNetworks<Part>> {
  const build = await readLastBuild(context);
  const options = build?.recipe ?? DEFAULT_OPTIONS;
  const current = build?.stale ? undefined : build;
  const firstOfKind = new Map(distinctBy(options.networks, ({ kind }) => kind).map((spec) => [spec.kind, spec]));
  const empty: EmptyKinds = new Map();
  for (const each of current?.empty ?? [])
    if (firstOfKind.get(each.kind)?.name === each.name) empty.set(each.kind, each);

  const parts: NetworkParts[Part][] = [];
  const missing: NetworkSpec[] = [];
  for (const [at, kind] of kinds.entries()) {
    const spec = firstOfKind.get(kind);
    const saved = spec && (await current?.read(spec.name, part));
    if (saved) parts[at] = saved;
    else missing.push({ ...(spec ?? defaultSpec(kind, options.scope)), layout: false });
  }
  for (const { network, emptyReason } of await computeInMemory(options, missing, context)) {
    parts[kinds.indexOf(network.kind)] = splitIntoParts(network)[part];
    if (emptyReason) empty.set(network.kind, emptyReason);
  }
  if (build?.stale) {
    const advice = `${context.commandLine(...build.rebuildArguments)} brings the files up to date.`;
    context.warn(`The library has changed since the last build, so the network was computed afresh. ${advice}`);
  }
  return { scope: options.scope, empty, parts };
}

/** Each paper's cluster in the coupling network, by paper id. Call it while the library is closed. */
export async function readPaperClusters(context: Context): Promise<Map<string, number>> {
  return new Map((await readCurrentNetworks(context, ["bibliographic_coupling"], "membership")).parts[0]);
}

/** The `reason` and `fix_command` keys for an empty network. Returns no keys if the network has links. */
export function explainIfEmpty({ empty }: { empty: EmptyKinds }, kind: NetworkKind, context: Context): Explanation {
  const why = empty.get(kind);
  return why ? { reason: why.reason, fix_command: context.commandLine(...why.fix) } : {};
}

/** Explains why a network has no clusters: either it is empty, or a networks file turned clustering off. */
export function explainNoClusters(current: { empty: EmptyKinds }, kind: NetworkKind, context: Context): Explanation {
  if (current.empty.has(kind)) return explainIfEmpty(current, kind, context);
  return { reason: `The networks file turned clustering off for ${kind}.`, fix_command: context.commandLine("build") };
}
