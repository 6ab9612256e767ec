import * as z from "zod";
import { usageError } from "../../domain/common/errors.js";
import { listed } from "../../domain/common/text.js";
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
import { computeNetworks } from "./compute.js";
import { loadCorpus } from "./corpus.js";
import { networksFolder, readInputHashes, sameInputHashes } from "./last-build.js";
import { splitIntoParts } from "./parts.js";
import type { BuildRecord, EmptyNetworkReason } from "./ports.js";
import { buildPreview, previewBuild } from "./preview.js";
import { describeMaturity, maturity, networkKind } from "./schemas.js";

const target = { artifacts_dir: z.string(), corpus_hash: z.string(), scope: z.enum(SCOPES) };

const folderOf = ({ out_dir }: BuildInput, context: Context): string =>
  out_dir === undefined ? networksFolder(context) : context.ports.host.resolvePath(out_dir);

type Made = { report: NetworkReport; warnings: string[]; emptiness?: EmptyNetworkReason };

/** In the recipe's order, whichever thread finished first. */
const inOrder = (made: ReadonlyMap<string, Made>, { networks }: BuildOptions): Made[] =>
  networks.flatMap(({ name }) => made.get(name) ?? []);

export default defineChange({
  name: "build",
  summary: "Compute the networks and their clusters",
  details:
    "Works offline. Each network gets a folder with network.graphml, metrics.json and clusters.csv. A build replaces the one before it.",
  examples: [
    "b2g build",
    "b2g build --scope accepted --kind cocitation keyword_cooccurrence --min-weight 2",
    "b2g build --counting fractional --resolution 1.5",
  ],
  input: buildInput,
  output: z.object({
    networks_built: z.int(),
    ...target,
    corpus_scope: z.enum(["all", "accepted", "seeds_only"]),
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
    const recipe = await readBuildOptions(input, context);
    const folder = folderOf(input, context);
    await context.ports.builds.stage(networksFolder(context), folder, recipe);
    return context.read(async (library) => ({
      artifacts_dir: folder,
      corpus_hash: await library.papers.corpusHash(recipe.scope),
      scope: recipe.scope,
      papers: await library.papers.count({ scope: recipe.scope }),
      build_preview: await previewBuild(library, recipe.networks, context),
    }));
  },

  async compute(input, context) {
    const recipe = await readBuildOptions(input, context);
    const draft = await context.ports.builds.stage(networksFolder(context), folderOf(input, context), recipe);
    context.defer(() => draft.discard());
    const { basis, corpus } = await context.read(async (library) => ({
      basis: await readInputHashes(library, recipe),
      corpus: await loadCorpus(library.corpus, recipe),
    }));
    const { log } = context.ports.host;
    const made = new Map<string, Made>();
    for await (const built of computeNetworks(recipe, corpus, context)) {
      const { network, emptiness } = built;
      const parts = splitIntoParts(network);
      log?.debug({ network: network.name }, "computed");
      const report = describeNetwork(built, draft.add(built, parts));
      log?.debug({ network: network.name }, "written");
      made.set(network.name, { report, emptiness, warnings: listBuildWarnings(network, context) });
    }
    return { recipe, basis, draft, made: inOrder(made, recipe), thesaurus: describeThesaurus(recipe, corpus, context) };
  },

  async execute(input, context, { library }, { recipe, basis, draft, made, thesaurus }) {
    const { scope } = recipe;
    const empty: BuildRecord["empty"] = made.flatMap(({ report: { name, kind }, emptiness }) =>
      emptiness ? { name, kind, ...emptiness } : [],
    );
    const { backups, removed } = draft.publish({ basis, recipe, empty });
    const warnings = made.flatMap((each) => each.warnings);
    if (backups.length > 0) warnings.push(backupsWarning(backups));
    if (removed.length > 0)
      warnings.push(`A build replaces the one before it, so the files of ${listed(removed)} are gone.`);
    if (!sameInputHashes(basis, await readInputHashes(library, recipe)))
      warnings.push("The library changed during this build. Build again.");
    for (const warning of warnings) context.warn(warning);
    return {
      networks_built: made.length,
      artifacts_dir: folderOf(input, context),
      corpus_hash: basis.corpus_hash,
      scope,
      corpus_scope: scope === "seeds" ? ("seeds_only" as const) : scope,
      networks: made.map(({ report }) => report),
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
