import { formatCount } from "../../domain/common/text.js";
import { INDEX_NAMES, INDEXES } from "../../domain/records/indexes.js";
import type { CommonData } from "../../service/pipeline/envelope.js";
import type { CommandName, DataOf } from "../../service/registry.js";
import type { Column, Terminal } from "../terminal.js";

/** A paragraph or table of a view. Blocks are printed with a blank line between them, and empty ones are left out. */
export type Block = string | readonly string[] | false | null | undefined;

/**
 * Formats a command's result for people: the details, a one-line summary, then the likely next command.
 * Control characters have already been removed from `data`.
 */
export type View<Name extends CommandName> = (data: DataOf<Name>, terminal: Terminal) => Block[];

/** Shortens an ISO time to `2026-01-31 14:05`. */
export const formatTime = (time: string): string => time.slice(0, 16).replace("T", " ");

/** A paper's title, marked if the paper is retracted. */
export const formatTitle = ({ title, is_retracted }: { title?: string | null; is_retracted?: boolean }): string =>
  `${is_retracted ? "[RETRACTED] " : ""}${title ?? "(no title)"}`;

/** A line for each index with the credits and requests that a call used there, unless it made no request. */
export function formatUsage(data: object, terminal: Terminal): string[] {
  const byIndex = (data as CommonData).usage?.by_index ?? {};
  return INDEX_NAMES.flatMap((index) => {
    const usage = byIndex[index];
    if (!usage || usage.requests + usage.reused === 0) return [];
    const { value, quality } = usage.credits;
    const credits =
      value === null
        ? "an unknown number of credits"
        : `${quality === "estimated" ? "about " : ""}${formatCount(value, "credit")}`;
    const parts = [
      index === "openalex" && credits,
      formatCount(usage.requests, "request"),
      usage.retries > 0 && formatCount(usage.retries, "retry", "retries"),
      usage.reused > 0 && `${formatCount(usage.reused, "saved reply", "saved replies")} reused`,
    ];
    return terminal.style("dim", `${INDEXES[index].label}: ${parts.filter(Boolean).join(", ")}.`);
  });
}

/** What each chaining run added, which shows whether further runs are worthwhile. */
export const formatSaturation = ({ saturation }: Pick<DataOf<"status">, "saturation">, terminal: Terminal): string[] =>
  terminal.table(
    ["Chain", "New", "Accepted", "Undecided", "Capped"],
    saturation.rounds.map((one) => [one.iteration, one.new_candidates, one.accepted, one.undecided, one.capped]),
  );

/** A year takes no thousands separator. */
export const YEAR: Column = { title: "Year", plain: true };
export const TITLE: Column = { title: "Title", elastic: true };

/** The verb for each vote, and for each status that a decision gives. */
export const DECISION_VERBS = { accepted: "accept", rejected: "reject", candidate: "reset", maybe: "maybe" };

/** `read list` and `read duplicates` name each record by its source and its position there. */
export const formatRecords = (records: readonly { source: string; index: number }[]): string =>
  records.map(({ source, index }) => `${source} #${index}`).join("; ");
