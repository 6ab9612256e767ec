import { formatCount } from "../../domain/common/text.js";
import type { CommonData } from "../../service/pipeline/envelope.js";
import type { CommandName, DataOf } from "../../service/registry.js";
import type { Terminal } from "../terminal.js";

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

/** A line with the credits and requests that a call used, or no line if it made no request. */
export function formatUsage(data: object, terminal: Terminal): string[] {
  const { usage } = data as CommonData;
  if (!usage || usage.requests + usage.reused === 0) return [];
  const { value, quality } = usage.credits;
  const parts = [
    value === null
      ? "an unknown number of credits"
      : `${quality === "estimated" ? "about " : ""}${formatCount(value, "credit")}`,
    formatCount(usage.requests, "request"),
    usage.retries > 0 && formatCount(usage.retries, "retry", "retries"),
    usage.reused > 0 && `${formatCount(usage.reused, "saved reply", "saved replies")} reused`,
  ];
  return [terminal.style("dim", `OpenAlex: ${parts.filter(Boolean).join(", ")}.`)];
}

/** What each chaining run added, which shows whether further runs are worthwhile. */
export const formatSaturation = ({ saturation }: Pick<DataOf<"status">, "saturation">, terminal: Terminal): string[] =>
  terminal.table(
    ["Chain", "New", "Accepted", "Undecided", "Capped"],
    saturation.rounds.map((one) => [one.iteration, one.new_candidates, one.accepted, one.undecided, one.capped]),
  );
