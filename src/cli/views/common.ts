import { counted } from "../../domain/common/text.js";
import type { CommonData } from "../../service/pipeline/envelope.js";
import type { CommandName, DataOf } from "../../service/registry.js";
import type { Terminal } from "../terminal.js";

/** Lines that belong together. Empty and false blocks are left out; a blank line parts the others. */
export type Block = string | readonly string[] | false | null | undefined;

/** A result for people: the details, a one-line summary, then the likely next command. Its strings are safe to print. */
export type View<Name extends CommandName> = (data: DataOf<Name>, terminal: Terminal) => Block[];

export const flaggedTitle = ({ title, is_retracted }: { title?: string | null; is_retracted?: boolean }): string =>
  `${is_retracted ? "[RETRACTED] " : ""}${title ?? "(no title)"}`;

/** What a call spent, as a line; none if it asked nothing. */
export function usageLines(data: object, terminal: Terminal): string[] {
  const { usage } = data as CommonData;
  if (!usage || usage.requests + usage.reused === 0) return [];
  const { value, quality } = usage.credits;
  const parts = [
    value === null
      ? "an unknown number of credits"
      : `${quality === "estimated" ? "about " : ""}${counted(value, "credit")}`,
    counted(usage.requests, "request"),
    usage.retries > 0 && counted(usage.retries, "retry", "retries"),
    usage.reused > 0 && `${counted(usage.reused, "saved reply", "saved replies")} reused`,
  ];
  return [terminal.style("dim", `OpenAlex: ${parts.filter(Boolean).join(", ")}.`)];
}

export const saturationTable = ({ saturation }: Pick<DataOf<"status">, "saturation">, terminal: Terminal): string[] =>
  terminal.table(
    ["Chain", "New", "Accepted", "Undecided", "Capped"],
    saturation.rounds.map((one) => [one.iteration, one.new_candidates, one.accepted, one.undecided, one.capped]),
  );
