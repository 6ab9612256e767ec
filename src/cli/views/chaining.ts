import { counted, grouped } from "../../domain/common/text.js";
import type { View } from "./common.js";
import { flaggedTitle, saturationTable, usageLines } from "./common.js";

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
  const way = data.since ? `forward since ${data.since}` : data.direction === "both" ? "both ways" : data.direction;
  return [
    terminal.table(
      ["Id", { title: "Scent", right: true }, { title: "Year", plain: true }, { title: "Best finds", elastic: true }],
      data.ranking_preview.map((paper) => [paper.id, paper.scent.toFixed(2), paper.year, flaggedTitle(paper)]),
    ),
    data.saturation.rounds.length > 1 && saturationTable(data, terminal),
    [
      ...terminal.paragraph(
        `Chained ${way} from ${counted(data.origins, "paper")}: added ${counted(data.new_candidates, "candidate")}, ` +
          `and met ${grouped(data.already_in_library)} already there. The library has ${counted(data.total_papers, "paper")}.`,
      ),
      ...usageLines(data, terminal),
    ],
    terminal.next(data.next_command),
  ];
};
