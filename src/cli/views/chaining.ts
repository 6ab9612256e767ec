// The view of `chain`.

import { formatCount, formatNumber } from "../../domain/common/text.js";
import { formatSaturation, formatTitle, formatUsage, type View, YEAR } from "./common.js";

export const chain: View<"chain"> = (data, terminal) => {
  if (data.preview) {
    const { backward, forward } = data.by_direction;
    return [
      terminal.facts([
        ["From", formatCount(data.origins, "paper")],
        ["Backward", backward === undefined ? null : `${formatCount(backward, "cited work")} outside the library`],
        ["Forward", forward === undefined ? null : `up to ${formatCount(forward, "citer")}`],
        [
          "Would keep",
          `up to ${formatNumber(data.estimated_candidates)}${data.capped_by_max ? ", by --max-candidates" : ""}`,
        ],
        ["Cost", `about ${formatCount(data.estimated_credits, "credit")}`],
      ]),
    ];
  }
  const direction = data.since
    ? `forward since ${data.since}`
    : data.direction === "both"
      ? "both ways"
      : data.direction;
  return [
    terminal.table(
      ["Id", { title: "Scent", right: true }, YEAR, { title: "Most relevant new papers", elastic: true }],
      data.ranking_preview.map((paper) => [paper.id, paper.scent.toFixed(2), paper.year, formatTitle(paper)]),
    ),
    data.saturation.rounds.length > 1 && formatSaturation(data, terminal),
    [
      ...terminal.paragraph(
        `Chained ${direction} from ${formatCount(data.origins, "paper")}: added ${formatCount(data.new_candidates, "candidate")}. ` +
          `The library already had ${formatNumber(data.already_in_library)} of the works found, and now has ${formatCount(data.total_papers, "paper")}.`,
      ),
      ...formatUsage(data, terminal),
    ],
    terminal.next(data.next_command),
  ];
};
