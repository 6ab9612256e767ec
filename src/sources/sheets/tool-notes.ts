import { distinct } from "../../domain/common/collections.js";
import type { SheetRow } from "../../domain/screening/sheet.js";
import { parseDecision } from "./answers.js";

type NotedDecision = Pick<SheetRow, "status" | "reason" | "note">;

/** Whether the text contains a decision in the form that Rayyan or ASReview write into a record's notes. */
export const hasToolNotes = (text: string): boolean =>
  /RAYYAN-INCLUSION|ASReview_(?:(?:ir)?relevant|not_seen)/.test(text);

/**
 * Parses Rayyan's notes, such as `RAYYAN-INCLUSION: {"A"=>"Included"} | RAYYAN-EXCLUSION-REASONS: too short`. The paper
 * is undecided if its reviewers disagree or answer "Maybe".
 */
export function parseRayyanNotes(notes: string): NotedDecision {
  const parts = notes.split(/(?=(?:RAYYAN-[A-Z-]{1,30}|USER-NOTES):)/).map((part) => part.replace(/\|\s?$/, "").trim());
  const part = (label: string): string | undefined =>
    parts
      .find((text) => text.startsWith(label))
      ?.slice(label.length)
      .trim();
  const answers = [...(part("RAYYAN-INCLUSION:") ?? "").matchAll(/(?:=>|:) ?"(\w+)"/g)];
  const statuses = distinct(answers.map(([, answer]) => parseDecision(answer)));
  const status = (statuses.length === 1 && statuses[0]) || "candidate";
  return {
    status,
    reason: (status === "rejected" && part("RAYYAN-EXCLUSION-REASONS:")) || null,
    note: part("USER-NOTES:") || null,
  };
}

/** Parses the decision in a RIS record's notes: ASReview's label, which is a separate note, or else Rayyan's notes. */
export function parseRisNotes(notes: string[]): NotedDecision {
  const label = notes.findLast((note) => note.startsWith("ASReview_"));
  if (label === undefined) return parseRayyanNotes(notes.join(" | "));
  return {
    status: parseDecision(label.slice("ASReview_".length)) ?? "candidate",
    reason: null,
    note: notes.filter((note) => !note.startsWith("ASReview_")).join(" | ") || null,
  };
}
