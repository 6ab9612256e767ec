// The decisions that Rayyan and ASReview write into a record's notes.
import { distinct, distinctBy } from "../../domain/common/collections.js";
import type { Reviewer, SheetRow } from "../../domain/screening/sheet.js";
import { parseAnswer } from "./answers.js";

type NotedDecision = Pick<SheetRow, "status" | "reason" | "note"> & Partial<Pick<SheetRow, "reviewers" | "tags">>;

/** A label may stand anywhere in a note. `ASReview_validate_relevant` is a flag from an earlier review, not a label. */
const ASREVIEW_LABEL = /\bASReview_(relevant|irrelevant|not_seen)\b/g;
const ASREVIEW_MARKS = /\bASReview_\w+|<\/?p>/g;

const QUOTED = String.raw`"((?:[^"\\]|\\.){0,200})"`;
const ANSWER_BY_NAME = new RegExp(String.raw`${QUOTED}\s?(?:=>|:)\s?"(\w+)"`, "g");
const NOTES_BY_NAME = new RegExp(String.raw`${QUOTED}\s?(?:=>|:)\s?\["(.{0,5000}?)"\]`, "gs");

/** Whether the text contains a decision in the form that Rayyan or ASReview write into a record's notes. */
export const hasToolNotes = (text: string): boolean =>
  /RAYYAN-INCLUSION|ASReview_(?:(?:ir)?relevant|not_seen)/.test(text);

const removeEscapes = (text: string): string => text.replace(/\\(["\\])/g, "$1").trim();

/** Rayyan lists a reason once for each reviewer who gave it. */
const removeRepeats = (reasons: string): string =>
  distinctBy(reasons.split(","), (reason) => reason.trim().toLowerCase()).join();

function parseReviewers(inclusion: string, userNotes: string | null): Reviewer[] {
  const notes = new Map(
    Array.from((userNotes ?? "").matchAll(NOTES_BY_NAME), ([, name, list]) => [
      name,
      list.split(/", ?"/).map(removeEscapes).join(" | "),
    ]),
  );
  return [...inclusion.matchAll(ANSWER_BY_NAME)].flatMap(([, name, word]) => {
    const choice = parseAnswer(word);
    if (choice === undefined || choice === "candidate") return [];
    return { name: removeEscapes(name) || null, choice, note: notes.size > 0 ? (notes.get(name) ?? null) : userNotes };
  });
}

/**
 * Parses Rayyan's notes, such as `RAYYAN-INCLUSION: {"A"=>"Included"} | RAYYAN-EXCLUSION-REASONS: too short`. The paper
 * is undecided if its reviewers disagree or answer "Maybe".
 */
export function parseRayyanNotes(notes: string): NotedDecision {
  const parts = notes.split(/(?=(?:RAYYAN-[A-Z-]{1,30}|USER-NOTES):)/).map((part) => part.replace(/\|\s?$/, "").trim());
  const part = (label: string): string | null =>
    parts
      .find((text) => text.startsWith(label))
      ?.slice(label.length)
      .trim() || null;
  const note = part("USER-NOTES:");
  const reviewers = parseReviewers(part("RAYYAN-INCLUSION:") ?? "", note);
  const choices = distinct(reviewers.map(({ choice }) => choice));
  const reasons = choices.includes("rejected") ? part("RAYYAN-EXCLUSION-REASONS:") : null;
  return {
    status: choices.length === 1 && choices[0] !== "maybe" ? choices[0] : "candidate",
    reason: reasons && removeRepeats(reasons),
    note,
    reviewers,
    tags: part("RAYYAN-LABELS:"),
  };
}

/** Parses the decision in a RIS record's notes: ASReview's label, or else Rayyan's notes. */
export function parseRisNotes(notes: string[]): NotedDecision {
  const label = [...notes.join("\n").matchAll(ASREVIEW_LABEL)].at(-1)?.[1];
  if (label === undefined) return parseRayyanNotes(notes.join(" | "));
  const remarks = notes.map((note) => note.replace(ASREVIEW_MARKS, " ").replace(/ {2,}/g, " ").trim());
  return {
    status: label === "relevant" ? "accepted" : label === "irrelevant" ? "rejected" : "candidate",
    reason: null,
    note: remarks.filter(Boolean).join(" | ") || null,
  };
}
