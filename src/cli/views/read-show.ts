import { doiUrl, openAlexUrl } from "../../domain/identifiers.js";
import { counted, grouped, listed } from "../../domain/text.js";
import type { DataOf } from "../../service/registry.js";
import type { View } from "./view.js";

type Event = DataOf<"read show">["provenance"][number];

export const minuteOf = (time: string): string => time.slice(0, 16).replace("T", " ");

function story(event: Event): string {
  if (event.origins) {
    const link = event.direction === "backward" ? "cited by" : "cites";
    return `Found by chaining in round ${event.round}, hop ${event.chaining_hop}: ${link} ${listed(event.origins, 3)}`;
  }
  if (event.decided_at === null) {
    const how = { seeded: "Imported from", fetched: "Found by" }[event.action as string] ?? "Looked up by";
    return `${how} ${event.search} (${event.source}), round ${event.round}`;
  }
  return [
    `${event.action[0].toUpperCase()}${event.action.slice(1)} at ${event.stage}`,
    event.decided_by && ` by ${event.decided_by}`,
    event.proposed_by && `, proposed by ${event.proposed_by}`,
    event.source !== "command" && ` (${event.source})`,
    event.reason && `: ${event.reason}`,
    event.note && `. Note: ${event.note}`,
  ]
    .filter(Boolean)
    .join("");
}

export const readShow: View<"read show"> = (paper, terminal) => [
  [
    ...(paper.is_retracted ? [terminal.style("red", "RETRACTED")] : []),
    ...terminal.paragraph(paper.title ?? "(no title)").map((line) => terminal.style("bold", line)),
  ],
  terminal.facts([
    [
      "Authors",
      listed(
        paper.authors.map((name) => name.replace(",", "")),
        12,
      ),
    ],
    ["Published", [paper.venue, paper.year, paper.type].filter(Boolean).join(", ")],
    ["Status", `${paper.curation_status}${paper.is_seed ? ", a seed" : ""}`],
    ["Id", paper.id],
    ["DOI", paper.doi && doiUrl(paper.doi)],
    ["OpenAlex", paper.source_id && openAlexUrl(paper.source_id)],
    ["PMID", paper.pmid],
    ["Keywords", paper.keywords.join("; ")],
    ["Cites", paper.references_count === null ? "unknown" : counted(paper.references_count, "work")],
    [
      "Cited by",
      `${grouped(paper.cited_by_id.length)} in the library${paper.cited_by_count === null ? "" : `, ${grouped(paper.cited_by_count)} in all`}`,
    ],
  ]),
  paper.abstract && terminal.paragraph(paper.abstract),
  terminal.facts(paper.provenance.map((event) => [minuteOf(event.fetched_at ?? event.decided_at ?? ""), story(event)])),
  paper.curation_status === "candidate" && terminal.next(terminal.commandLine("curate", "accept", "--ids", paper.id)),
];
