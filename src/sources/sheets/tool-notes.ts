import { distinct } from "../../domain/common/collections.js";
import type { SheetRow } from "../../domain/screening/sheet.js";
import { statusOf } from "./answers.js";

type NotedDecision = Pick<SheetRow, "status" | "reason" | "note">;

/** Whether a text holds a decision as Rayyan or ASReview write it among a record's notes. */
export const hasToolNotes = (text: string): boolean =>
  /RAYYAN-INCLUSION|ASReview_(?:(?:ir)?relevant|not_seen)/.test(text);

/** `RAYYAN-INCLUSION: {"A"=>"Included", "B"=>"Excluded"} | RAYYAN-EXCLUSION-REASONS: too short`. Doubt is undecided. */
export function rayyanDecision(notes: string): NotedDecision {
  const parts = notes.split(/(?=(?:RAYYAN-[A-Z-]{1,30}|USER-NOTES):)/).map((part) => part.replace(/\|\s?$/, "").trim());
  const part = (label: string): string | undefined =>
    parts
      .find((text) => text.startsWith(label))
      ?.slice(label.length)
      .trim();
  const answers = [...(part("RAYYAN-INCLUSION:") ?? "").matchAll(/(?:=>|:) ?"(\w+)"/g)];
  const statuses = distinct(answers.map(([, answer]) => statusOf(answer)));
  const status = (statuses.length === 1 && statuses[0]) || "candidate";
  return {
    status,
    reason: (status === "rejected" && part("RAYYAN-EXCLUSION-REASONS:")) || null,
    note: part("USER-NOTES:") || null,
  };
}

/** The decision in the notes of a RIS record. ASReview gives its label a note of its own. */
export function risDecision(notes: string[]): NotedDecision {
  const label = notes.findLast((note) => note.startsWith("ASReview_"));
  if (label === undefined) return rayyanDecision(notes.join(" | "));
  return {
    status: statusOf(label.slice("ASReview_".length)) ?? "candidate",
    reason: null,
    note: notes.filter((note) => !note.startsWith("ASReview_")).join(" | ") || null,
  };
}
