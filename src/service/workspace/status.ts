import * as z from "zod";
import { sumBy } from "../../domain/common/collections.js";
import { DEFAULT_KINDS } from "../../domain/networks/network.js";
import { getNextSteps, STATES } from "../../domain/records/cycle.js";
import { countsByStatus, STAGES, type Stage } from "../../domain/records/decision.js";
import { hasSeveralScreeners } from "../../domain/screening/protocol.js";
import { awaits } from "../../domain/screening/stages.js";
import { computeSaturation, saturation } from "../chaining/rounds.js";
import { listLinkedKinds, readLastBuild } from "../networks/last-build.js";
import { buildPreview, previewBuild } from "../networks/preview.js";
import { checkReadiness } from "../networks/readiness.js";
import type { StatusCounts } from "../papers/ports.js";
import { defineQuery, READS } from "../pipeline/command.js";
import type { LibraryReader } from "../ports.js";
import { suggestNextCommand } from "../screening/progress/next-step.js";
import { EXAMPLE_WORKS, listExampleSeedArguments } from "./example.js";

const share = z.number().describe("From 0 to 1");

const readCounts = async (library: LibraryReader) => ({
  statusCounts: await library.papers.countByStatus(),
  ...(await library.log.cycle()),
  stored: await library.screening.protocol(),
  saturation: await computeSaturation(library),
  citedOutside: await library.papers.countCitedOutside(),
  pendingProposals: await library.screening.countPendingProposals(),
});

export default defineQuery({
  name: "status",
  summary: "Say where the review stands and what to do next",
  examples: ["b2g status", "b2g status --json"],
  input: z.object({}),
  get output() {
    return z.object({
      loop_state: z.enum(STATES).nullable(),
      round: z.int(),
      transitions_available: z.array(z.string()),
      curation_available: z.array(z.string()),
      total_papers: z.int(),
      counts_by_status: z.object({ candidate: z.int(), accepted: z.int(), rejected: z.int() }).partial(),
      awaiting: z
        .object({ screening: z.int(), fulltext: z.int().nullable().describe("null while that stage is unused") })
        .describe("Papers that await a decision"),
      saturation,
      referenced_not_fetched: z.int().describe("Cited works that are not papers of the library"),
      coverage: z.object({ doi: share, abstract: share, references: share }),
      corpus_hash: z.string(),
      pending_proposals: z.int().describe("How many await approval"),
      protocol_version: z.int().nullable(),
      conflicts: z.int().describe("Papers on which screeners disagree"),
      next_best_action: z
        .enum(["seed", "chain", "build", "read", "curate"])
        .describe("curate only while a team has votes to cast or conflicts to settle"),
      next_command: z.string(),
      readiness: z.object({ ready: z.boolean(), reason: z.string().nullable() }),
      unfinished_runs: z
        .array(
          z.object({ command: z.string(), started_at: z.string(), saved_replies: z.int(), resume_command: z.string() }),
        )
        .describe("Fetches that stopped, or are still running, oldest first"),
      build_preview: buildPreview,
      networks_cache_stale: z.boolean().describe("Whether the papers in the last build's scope have changed since"),
    });
  },
  effects: READS,

  run: (_, context) =>
    context.read(async (library) => {
      const [{ state, round, statusCounts, stored, ...totals }, { build, corpusHash }] = await library.readBoth(
        readCounts,
        async (reader) => ({
          build: await readLastBuild(context, reader),
          corpusHash: await reader.papers.corpusHash(),
        }),
      );
      const count = (property: Exclude<keyof StatusCounts, "status" | "stage">): number =>
        sumBy(statusCounts, (row) => row[property]);
      const awaiting = (stage: Stage): number => sumBy(statusCounts, (row) => (awaits(row, stage) ? row.papers : 0));
      const total = count("papers");
      const toShare = (part: number): number => (total === 0 ? 0 : Math.round((part / total) * 1e4) / 1e4);
      const { action, transitions } = getNextSteps(state);
      const unfinished = await context.ports.workIndexes.unfinishedRuns(context.workspace.path("cache"));
      const preview = await previewBuild(
        library,
        DEFAULT_KINDS.map((kind) => ({ kind, scope: "all" })),
        context,
        listLinkedKinds(build),
      );
      const { obstacle, next } = await checkReadiness(action, library, {
        hasIds: statusCounts.some((row) => row.status !== "rejected" && row.with_doi + row.with_source_id > 0),
        hasLinks: preview.some((network) => !network.would_be_empty),
        build,
      });
      const isNewExample = total === 0 && context.workspace.manifest.default_source === EXAMPLE_WORKS;
      const votingStages = STAGES.filter((stage) => stored && hasSeveralScreeners(stored.protocol, stage));
      const conflicts = stored ? await library.votes.conflicts() : [];
      // A team's open votes and conflicts come before the cycle's next step.
      const openStage = votingStages.find(
        (stage) => awaiting(stage) > 0 || conflicts.some((conflict) => conflict.stage === stage),
      );
      const usesFullText = votingStages.includes("fulltext") || statusCounts.some(({ stage }) => stage === "fulltext");
      const step = openStage ? await suggestNextCommand(library, [{ stage: openStage }]) : next;
      return {
        loop_state: state,
        round,
        transitions_available: transitions,
        curation_available: ["accept", "reject"],
        total_papers: total,
        counts_by_status: countsByStatus(statusCounts),
        awaiting: {
          screening: awaiting("screening"),
          fulltext: usesFullText ? awaiting("fulltext") : null,
        },
        saturation: totals.saturation,
        referenced_not_fetched: totals.citedOutside,
        coverage: {
          doi: toShare(count("with_doi")),
          abstract: toShare(count("with_abstract")),
          references: toShare(count("with_references")),
        },
        corpus_hash: corpusHash,
        pending_proposals: totals.pendingProposals,
        protocol_version: stored?.version ?? null,
        conflicts: conflicts.length,
        next_best_action: openStage ? ("curate" as const) : action,
        next_command: context.commandLine(
          ...(isNewExample ? await listExampleSeedArguments(context.ports.inputFiles) : step),
        ),
        readiness: openStage ? { ready: true, reason: null } : { ready: obstacle === null, reason: obstacle },
        unfinished_runs: unfinished.map(({ command, ...run }) => ({
          command: command[0],
          ...run,
          resume_command: context.commandLine(...command),
        })),
        build_preview: preview,
        networks_cache_stale: build?.stale ?? false,
      };
    }),
});
