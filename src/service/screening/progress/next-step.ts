// Which command to suggest while papers are being screened.
import * as z from "zod";
import { distinctBy } from "../../../domain/common/collections.js";
import type { Stage } from "../../../domain/records/decision.js";
import { hasSeveralScreeners, type Protocol } from "../../../domain/screening/protocol.js";
import { awaits, compareStages } from "../../../domain/screening/stages.js";
import { needsVote, toVoterKey } from "../../../domain/screening/votes.js";
import { toFlags } from "../../pipeline/command-line.js";
import type { LibraryReader } from "../../ports.js";
import { readProtocolOrDefault } from "../protocol/protocol.js";

export const nextCommand = z.string().optional().describe("The likely next step; absent in a preview");

/** The command to suggest once no paper awaits a stage. */
const ONCE_DONE: Record<Stage, string[]> = {
  screening: ["build"],
  retrieval: ["curate", "dump", "--stage", "fulltext"],
  fulltext: ["read", "prisma"],
};

const stageFlag = (stage: Stage): string[] => (stage === "screening" ? [] : ["--stage", stage]);

/** Where people vote: a sheet for a known screener with papers left, else for anyone, else the conflicts. */
async function suggestVoting(
  { votes }: LibraryReader,
  stage: Stage,
  protocol: Protocol,
): Promise<string[] | undefined> {
  const needed = protocol.screeners[stage];
  const open = (await votes.undecided(stage)).filter((paper) => needsVote(paper.votes, stage, needed));
  if (open.length > 0) {
    const name = distinctBy(await votes.listVoters(), toVoterKey).find((voter) =>
      open.some((paper) => needsVote(paper.votes, stage, needed, voter)),
    );
    return ["curate", "dump", ...(name === undefined ? [] : toFlags({ for: name })), ...stageFlag(stage)];
  }
  return (await votes.conflicts(stage)).length > 0 ? ["read", "conflicts", ...stageFlag(stage)] : undefined;
}

/**
 * The arguments of the command to suggest after these decisions: `curate dump`, for as long as papers await their
 * stage.
 */
export async function suggestNextCommand(
  library: LibraryReader,
  decisions: readonly { stage: Stage }[],
): Promise<string[]> {
  const stage = decisions.reduce<Stage>(
    (furthest, next) => (compareStages(next.stage, furthest) > 0 ? next.stage : furthest),
    "screening",
  );
  const protocol = await readProtocolOrDefault(library);
  const voting = hasSeveralScreeners(protocol, stage) && (await suggestVoting(library, stage, protocol));
  if (voting) return voting;
  const statusCounts = await library.papers.countByStatus();
  if (statusCounts.some((group) => awaits(group, stage))) return ["curate", "dump", ...stageFlag(stage)];
  if (!statusCounts.some(({ status }) => status === "accepted")) return ["read", "prisma"];
  const goesOnToFullText = stage !== "fulltext" && hasSeveralScreeners(protocol, "fulltext");
  return goesOnToFullText ? suggestNextCommand(library, [{ stage: "fulltext" }]) : ONCE_DONE[stage];
}
