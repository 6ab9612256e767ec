// Views of `curate protocol` and `read protocol`.
import { formatList } from "../../domain/common/text.js";
import type { Protocol } from "../../domain/screening/protocol.js";
import type { Terminal } from "../terminal.js";
import { formatTime, type View } from "./common.js";

/** One line for each item, with the label on the first. */
const labelItems = (label: string, items: readonly string[]): [string, string][] =>
  items.map((item, at) => [at === 0 ? label : "", item]);

function formatProtocol(protocol: Protocol, terminal: Terminal): string[] {
  const { question, criteria, screeners, reasons, highlight, fields } = protocol;
  const stages = Object.entries(screeners).filter(([stage, count]) => stage !== "retrieval" || count > 1);
  return terminal.facts([
    ["Question", question],
    ...labelItems("Include", criteria.include),
    ...labelItems("Exclude", criteria.exclude),
    ["Screeners", stages.map(([stage, count]) => `${count} at ${stage}`).join(", ")],
    ...labelItems(
      "Reasons",
      reasons.map((reason, at) => `${at + 1}. ${reason}`),
    ),
    ...labelItems(
      "Highlight",
      Object.entries(highlight).flatMap(([side, terms]) => (terms.length > 0 ? `${side}: ${terms.join(", ")}` : [])),
    ),
    ...labelItems(
      "Fields",
      Object.entries(fields).map(([name, type]) => `${name}: ${[type].flat().join(" | ")}`),
    ),
  ]);
}

export const curateProtocol: View<"curate protocol"> = ({ protocol, version, changed, preview }, terminal) => {
  const changes = version > 1 ? ` It changes ${formatList(changed, 6)}.` : "";
  return [
    formatProtocol(protocol, terminal),
    changed.length === 0
      ? `Version ${version} of the protocol changes nothing.`
      : `${preview ? "Would store" : "Stored"} version ${version} of the protocol.${changes}`,
    !preview && terminal.next(terminal.commandLine("status")),
  ];
};

export const readProtocol: View<"read protocol"> = ({ protocol, version, stored_at }, terminal) =>
  protocol
    ? [formatProtocol(protocol, terminal), `Version ${version}, stored ${formatTime(stored_at ?? "")} UTC.`]
    : [
        "The review has no protocol, so one person's decision settles a paper.",
        terminal.next(terminal.commandLine("curate", "protocol", "--help")),
      ];
