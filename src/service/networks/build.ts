import * as z from "zod";
import { usageError } from "../../domain/common/errors.js";
import { formatList } from "../../domain/common/text.js";
import type { BuildOptions } from "../../domain/networks/build-options.js";
import { SCOPES } from "../../domain/records/paper.js";
import { backupsWarning } from "../pipeline/backups.js";
import { defineChange, WRITES } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { type BuildInput, buildInput, readBuildOptions } from "./build-input.js";
import {
  describeNetwork,
  describeThesaurus,
  listBuildWarnings,
  type NetworkReport,
  networkReport,
  thesaurusReport,
} from "./build-report.js";
import { type ComputedNetwork, NetworkComputation } from "./compute.js";
import { loadCorpus } from "./corpus.js";
import { networksFolder, readInputHashes, sameInputHashes, splitIntoParts } from "./last-build.js";
import type { BuildRecord, EmptyNetworkReason, StagedBuild } from "./ports.js";
import { buildPreview, previewBuild } from "./preview.js";
import { describeMaturity, maturity, networkKind } from "./schemas.js";

const target = { artifacts_dir: z.string(), corpus_hash: z.string(), scope: z.enum(SCOPES) };

const resolveOutputFolder = ({ out_dir }: BuildInput, context: Context): string =>
  out_dir === undefined ? networksFolder(context) : context.ports.host.resolvePath(out_dir);

type NetworkResult = { report: NetworkReport; warnings: string[]; emptyReason?: EmptyNetworkReason };

async function saveNetwork(built: ComputedNetwork, staged: StagedBuild, context: Context): Promise<NetworkResult> {
  const { log } = context.ports.host;
  const { network, emptyReason } = built;
  const parts = splitIntoParts(network);
  log?.debug({ network: network.name }, "computed");
  const report = describeNetwork(built, await staged.add(built, parts));
  log?.debug({ network: network.name }, "written");
  return { report, emptyReason, warnings: listBuildWarnings(network, context).concat(built.coverage ?? []) };
}

/** Puts the results in the order in which the networks were requested, whichever thread finished first. */
const sortAsRequested = (results: ReadonlyMap<string, NetworkResult>, { networks }: BuildOptions): NetworkResult[] =>
  networks.flatMap(({ name }) => results.get(name) ?? []);

export default defineChange({
  name: "build",
  summary: "Compute the networks and their clusters",
  details:
    "Works offline. Each network gets a folder with network.graphml, metrics.json and clusters.csv. A build replaces the one before it.",
  examples: [
    "b2g build",
    "b2g build --scope accepted --kind cocitation keyword_cooccurrence --min-weight 2",
    "b2g build --kind country_collab author_cocitation term_cooccurrence --min-occurrences 5",
    "b2g build --counting fractional --resolution 1.5",
  ],
  input: buildInput,
  output: z.object({
    networks_built: z.int(),
    ...target,
    corpus_scope: z.enum(["all", "accepted", "seeds_only", "included"]),
    networks: z.array(networkReport),
    empty_networks: z.array(
      z.object({ name: z.string(), kind: networkKind, reason: z.string(), fix_command: z.string() }),
    ),
    warnings: z.array(z.string()),
    maturity,
    enrichment: z.object({}).describe("Always empty: build fetches nothing"),
    thesaurus: thesaurusReport.nullable(),
  }),
  previewOutput: z.object({ ...target, papers: z.int(), build_preview: buildPreview }),
  effects: { ...WRITES, transition: "BUILT" },

  check({ spec, kind }) {
    if (spec && kind)
      throw usageError("--spec lists the networks itself. Leave out --kind.", { fix: ["build", "--help"] });
  },

  async preview(input, context) {
    const options = await readBuildOptions(input, context);
    const folder = resolveOutputFolder(input, context);
    await context.ports.builds.stage(networksFolder(context), folder, options);
    return context.read(async (library) => ({
      artifacts_dir: folder,
      corpus_hash: await library.papers.corpusHash(options.scope),
      scope: options.scope,
      papers: await library.papers.count({ scope: options.scope, where: options.where }),
      build_preview: await previewBuild(library, options.networks, context),
    }));
  },

  async compute(input, context) {
    const options = await readBuildOptions(input, context);
    const staged = await context.ports.builds.stage(
      networksFolder(context),
      resolveOutputFolder(input, context),
      options,
    );
    context.defer(() => staged.discard());
    const queue = await context.ports.openClusterQueue();
    context.defer(() => queue.close());
    const computation = new NetworkComputation(options, queue, context);
    const { inputHashes, corpus } = await context.read(async (library) => ({
      corpus: await loadCorpus(library, options, (soFar, isReady) => computation.start(soFar, isReady)),
      inputHashes: await readInputHashes(library, options),
    }));
    const results = new Map<string, NetworkResult>();
    for await (const result of computation.finish(corpus, (built) => saveNetwork(built, staged, context)))
      results.set(result.report.name, result);
    return {
      options,
      inputHashes,
      staged,
      results: sortAsRequested(results, options),
      thesaurus: describeThesaurus(options, corpus, context),
    };
  },

  async execute(input, context, { library }, { options, inputHashes, staged, results, thesaurus }) {
    const { scope } = options;
    const empty: BuildRecord["empty"] = results.flatMap(({ report: { name, kind }, emptyReason }) =>
      emptyReason ? { name, kind, ...emptyReason } : [],
    );
    const { backups, removed } = staged.publish({ basis: inputHashes, recipe: options, empty });
    const warnings = results.flatMap((each) => each.warnings);
    if (backups.length > 0) warnings.push(backupsWarning(backups));
    if (removed.length > 0)
      warnings.push(`A build replaces the one before it, so the files of ${formatList(removed)} are gone.`);
    if (!sameInputHashes(inputHashes, await readInputHashes(library, options)))
      warnings.push("The library changed during this build. Build again.");
    for (const warning of warnings) context.warn(warning);
    return {
      networks_built: results.length,
      artifacts_dir: resolveOutputFolder(input, context),
      corpus_hash: inputHashes.corpus_hash,
      scope,
      corpus_scope: scope === "seeds" ? ("seeds_only" as const) : scope,
      networks: results.map(({ report }) => report),
      empty_networks: empty.map(({ fix, ...rest }) => ({ ...rest, fix_command: context.commandLine(...fix) })),
      warnings,
      maturity: await describeMaturity(
        library,
        scope,
        empty.map(({ kind }) => kind),
      ),
      enrichment: {},
      thesaurus,
    };
  },
});
