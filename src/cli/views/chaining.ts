// The view of `chain`.
import { counted, grouped } from "../../domain/common/text.js";
import { formatSaturation, formatTitle, formatUsage, type View } from "./common.js";

export const chain: View<"chain"> = (data, terminal) => {
  if (data.preview) {
    const { backward, forward } = data.by_direction;
    return [
      terminal.facts([
        ["From", counted(data.origins, "paper")],
        ["Backward", backward === undefined ? null : `${counted(backward, "cited work")} outside the library`],
        ["Forward", forward === undefined ? null : `up to ${counted(forward, "citer")}`],
        [
          "Would keep",
          `up to ${grouped(data.estimated_candidates)}${data.capped_by_max ? ", by --max-candidates" : ""}`,
        ],
        ["Cost", `about ${counted(data.estimated_credits, "credit")}`],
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
      ["Id", { title: "Scent", right: true }, { title: "Year", plain: true }, { title: "Best finds", elastic: true }],
      data.ranking_preview.map((paper) => [paper.id, paper.scent.toFixed(2), paper.year, formatTitle(paper)]),
    ),
    data.saturation.rounds.length > 1 && formatSaturation(data, terminal),
    [
      ...terminal.paragraph(
        `Chained ${direction} from ${counted(data.origins, "paper")}: added ${counted(data.new_candidates, "candidate")}, ` +
          `and met ${grouped(data.already_in_library)} already there. The library has ${counted(data.total_papers, "paper")}.`,
      ),
      ...formatUsage(data, terminal),
    ],
    terminal.next(data.next_command),
  ];
};
