// The sheets of `curate dump` that have a paper in each row: those for screening, and that of conflicts.
import { collect } from "../../domain/common/collections.js";
import { type B2gError, dataError } from "../../domain/common/errors.js";
import { formatNumber } from "../../domain/common/text.js";
import type { Selection } from "../../domain/query/filter/selection.js";
import { DEFAULT_PROTOCOL, hasSeveralScreeners } from "../../domain/screening/protocol.js";
import { awaits } from "../../domain/screening/stages.js";
import { readPaperClusters } from "../networks/current.js";
import { readLastBuild } from "../networks/last-build.js";
import { readReviewFields } from "../papers/review-fields.js";
import { trackBatches } from "../pipeline/batches.js";
import type { Context } from "../pipeline/context.js";
import { limitToNumber } from "../pipeline/flags.js";
import type { LibraryReader } from "../ports.js";
import { rankPapers } from "../ranking/rank.js";
import { type DumpInput, getSheetFormat, type PlannedSheet } from "./dump-input.js";
import { readOfflineSetup } from "./page/offline.js";
import {
  buildSheetTable,
  listSheetColumns,
  SHEET_FIELDS,
  type SheetEntry,
  type SheetItem,
  type SheetOptions,
} from "./sheet-columns.js";
import { readWorkspaceId } from "./workspace-id.js";

/** Without a build, the sheet shows clusters only up to this many papers. Clustering more takes too long. */
const MAX_PAPERS_WITHOUT_BUILD = 5000;

function nothingToScreen({ scope, stage = "screening", where, for: screener }: DumpInput, isEmpty: boolean): B2gError {
  if (isEmpty) return dataError("The library has no papers to screen. Seed it first.", { fix: ["seed", "--help"] });
  const paper = where === undefined ? "paper" : "paper that matches --where";
  if (screener)
    return dataError(`No ${paper} awaits a vote of ${screener} at ${stage}.`, {
      fix: ["read", "progress", "--stage", stage],
    });
  if (scope === "included") return dataError(`No ${paper} is included yet.`, { fix: ["read", "prisma"] });
  const cause =
    scope === "seeds"
      ? `The library has no seeds${where === undefined ? "" : " that match --where"}.`
      : `No ${paper} ${scope === "candidates" ? "but seeds " : ""}awaits ${stage}.`;
  const hint = stage === "screening" ? "" : " A paper reaches that stage once it is accepted at screening.";
  return dataError(`${cause}${hint} --scope all writes every paper with its decision.`, {
    fix: ["curate", "dump", "--scope", "all", "--stage", stage],
  });
}

async function readPapersInScope(library: LibraryReader, flags: DumpInput, where?: Selection): Promise<SheetItem[]> {
  const { scope, stage = "screening" } = flags;
  const isSeed = scope === "seeds" || scope === "candidates" ? scope === "seeds" : undefined;
  const keys = flags.for === undefined ? undefined : await library.votes.awaitingVote(stage, flags.for);
  const getState = await library.screening.states();
  const states = (await library.papers.list([], scope === "included" ? { scope, where } : { isSeed, keys, where }))
    .map(({ key }) => getState(key))
    .filter((paper) => (scope !== undefined && scope !== "candidates") || awaits(paper, stage));
  if (states.length === 0 && scope !== "all") throw nothingToScreen(flags, (await library.papers.count()) === 0);
  return states.map((state) => ({ state, stage }));
}

async function readConflicts(library: LibraryReader, { stage }: DumpInput, where?: Selection): Promise<SheetItem[]> {
  const selected = where && new Set(await library.papers.keys({ where }));
  const conflicts = (await library.votes.conflicts(stage)).filter(({ paper }) => selected?.has(paper.key) ?? true);
  if (conflicts.length > 0)
    return conflicts.map((conflict) => ({ state: conflict.paper, stage: conflict.stage, conflict }));
  throw dataError(
    `No conflict is open${stage ? ` at ${stage}` : ""}${where ? " on a paper that matches --where" : ""}.`,
    {
      fix: ["read", "progress"],
    },
  );
}

async function readSheetOptions(library: LibraryReader, flags: DumpInput, items: SheetItem[]): Promise<SheetOptions> {
  const stored = await library.screening.protocol();
  const format = getSheetFormat(flags);
  const isPlain = !stored && format === "csv" && flags.for === undefined;
  const getAnnotations = await library.studies.annotations();
  return {
    format,
    protocol: stored?.protocol ?? DEFAULT_PROTOCOL,
    items,
    isConflicts: flags.conflicts === true,
    isLaterStage: flags.conflicts
      ? items.some(({ stage }) => stage !== "screening")
      : (flags.stage ?? "screening") !== "screening",
    screener: flags.for?.trim(),
    workspace: isPlain ? undefined : await readWorkspaceId(library),
    hasTags: items.some(({ state }) => getAnnotations(state.key).tags.length > 0),
  };
}

/**
 * The sheet's entries, cut to `--limit`: conflicts in their own order, other papers most relevant first. The batches
 * can be read after the library is closed.
 */
async function readEntries(
  library: LibraryReader,
  flags: DumpInput,
  options: SheetOptions,
  context: Context,
): Promise<AsyncIterable<SheetEntry[]>> {
  const relevance = await rankPapers(library, flags.for);
  const keyed = options.items.map((item) => ({ key: item.state.key, item }));
  const chosen = (options.isConflicts ? keyed : relevance.ranked(keyed)).slice(0, limitToNumber(flags.limit));
  const keys = chosen.map(({ key }) => key);
  const entered = await readReviewFields(library, keys, options.isLaterStage ? ["tags", "url"] : ["tags"]);
  const explain = await relevance.prepareWhy(keys);
  const { batches, discard } = await library.bulk.listInOrder(SHEET_FIELDS, keys);
  context.defer(discard);

  async function* listEntries(): AsyncGenerator<SheetEntry[]> {
    let done = 0;
    for await (const papers of trackBatches(batches, { label: "Writing the sheet", total: keys.length }, context)) {
      yield papers.map((paper, at) => {
        const { state, stage, conflict } = chosen[done + at].item;
        const { tags, extracted, url, pdf_url } = entered[done + at];
        const [score, why] = [relevance.score(paper.key), explain(paper)];
        return { state, stage, conflict, tags, extracted, url, pdf_url, paper, score, why, cluster: undefined };
      });
      done += papers.length;
    }
  }
  return listEntries();
}

async function readClusters(context: Context): Promise<Map<string, number>> {
  const isSmall = (await context.read(({ papers }) => papers.count({ scope: "all" }))) <= MAX_PAPERS_WITHOUT_BUILD;
  if (isSmall || (await readLastBuild(context))) return readPaperClusters(context);
  context.warn(
    `The cluster column is blank: over ${formatNumber(MAX_PAPERS_WITHOUT_BUILD)} papers, it needs ${context.commandLine("build")} first.`,
  );
  return new Map();
}

/** Chooses the papers, and reads their rows unless `isPreview`. `checkSize` may refuse their number first. */
export function planPaperSheet(
  flags: DumpInput,
  where: Selection | undefined,
  context: Context,
  { isPreview, checkSize }: { isPreview: boolean; checkSize(count: number): void },
): Promise<PlannedSheet> {
  return context.read(async (library) => {
    const items = await (flags.conflicts ? readConflicts : readPapersInScope)(library, flags, where);
    checkSize(items.length);
    const options = await readSheetOptions(library, flags, items);
    const entries = isPreview ? [] : await readEntries(library, flags, options, context);
    const stage = flags.stage ?? "screening";
    const page =
      options.format === "html" &&
      (await readOfflineSetup(library, (await collect(entries)).flat(), { ...options, stage }, context));
    return {
      count: items.length,
      columns: page ? [] : listSheetColumns(options).map(({ name }) => name),
      needsName:
        !page && flags.for === undefined && items.some((item) => hasSeveralScreeners(options.protocol, item.stage)),
      async build() {
        if (page) return context.ports.screeningPage.renderOffline(page);
        return buildSheetTable(entries, await readClusters(context), options);
      },
    };
  });
}
