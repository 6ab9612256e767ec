// Turns what a screener does into commands, each with its effect on the paper as the page shows it.

import type { Stage } from "../../../domain/records/decision.js";
import type { OwnVote, PagePaper } from "../../../service/screening/page/ports.js";
import { describeVote, formatTitle } from "../labels.js";

export type Change = {
  command: string;
  input: Record<string, unknown>;
  paper: string;
  /** A newer offline page shows an earlier vote only if the paper has not been decided or reset since. */
  revision?: number;
  /** The change in words, for a message about it. */
  label: string;
  patch: Partial<PagePaper>;
  /** The view in which a vote was made. Tags and fields have none, since they show at every stage. */
  stage?: Stage;
};

const COMMANDS = { accepted: "curate accept", rejected: "curate reject", maybe: "curate maybe" };

function createChange(paper: PagePaper, label: string, command: string, input: object, patch: Change["patch"]): Change {
  return {
    command,
    input: { ids: [paper.id], ...input },
    paper: paper.id,
    revision: paper.revision,
    label: `${label} (${formatTitle(paper)})`,
    patch,
  };
}

/** The changes that replace the screener's vote on a paper. A `vote` of null takes it back. */
export function changeVote(paper: PagePaper, view: Stage, vote: OwnVote | null): Change[] {
  const changes: Change[] = [];
  const old = paper.vote;
  // A vote that repeats a choice keeps the old reason and note, so to drop either the old vote must go first.
  const dropsText = old?.choice === vote?.choice && ((old?.reason && !vote?.reason) || (old?.note && !vote?.note));
  if (old && (old.stage !== vote?.stage || dropsText)) {
    changes.push(createChange(paper, "Undo", "curate reset", { stage: old.stage, own: true }, { vote: null }));
  }
  if (vote) {
    const input = { stage: vote.stage, reason: vote.reason ?? undefined, note: vote.note ?? undefined };
    const label = describeVote(vote) + (vote.note ? `, with the note “${vote.note}”` : "");
    changes.push(createChange(paper, label, COMMANDS[vote.choice], input, { vote, isClosed: false }));
  }
  return changes.map((change) => ({ ...change, stage: view }));
}

export const addTags = (paper: PagePaper, add: string[]): Change =>
  createChange(paper, `Tag ${add.join(", ")}`, "curate tag", { add }, { tags: [...paper.tags, ...add] });

export function removeTag(paper: PagePaper, tag: string): Change {
  const tags = paper.tags.filter((other) => other !== tag);
  return createChange(paper, `Remove the tag ${tag}`, "curate tag", { remove: [tag] }, { tags });
}

export function setField(paper: PagePaper, field: string, value: string): Change {
  const extracted = { ...paper.extracted, [field]: value };
  return createChange(
    paper,
    `Set ${field} to “${value}”`,
    "curate set",
    { field: [`${field}=${value}`] },
    { extracted },
  );
}
