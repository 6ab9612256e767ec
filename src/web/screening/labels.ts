// How the page words papers, stages and votes.

import type { Stage } from "../../domain/records/decision.js";
import type { OwnVote, PagePaper } from "../../service/screening/page/ports.js";

const CHOICE_LABELS = { accepted: "Include", rejected: "Exclude", maybe: "Maybe" };

export const formatTitle = ({ title }: { title: string | null }): string => title ?? "(no title)";

export function describeVote({ choice, stage, reason }: Omit<OwnVote, "note">): string {
  if (stage === "retrieval" && choice === "rejected") return "Not retrieved";
  return reason ? `${CHOICE_LABELS[choice]}: ${reason}` : CHOICE_LABELS[choice];
}

export const formatAuthors = (authors: string[], most: number): string =>
  authors.slice(0, most).join("; ") + (authors.length > most ? " et al." : "");

export const formatSource = ({ venue, year }: Pick<PagePaper, "venue" | "year">): string =>
  [venue, year].filter(Boolean).join(", ");

export const STAGE_LABELS: Record<Stage, string> = {
  screening: "Title and abstract",
  retrieval: "Retrieval",
  fulltext: "Full text",
};
