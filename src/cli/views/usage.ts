import { counted } from "../../domain/text.js";
import type { CommonData } from "../../service/envelope.js";
import type { Terminal } from "../terminal.js";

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
