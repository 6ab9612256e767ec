// The view of `read related`.
import { formatShown } from "../../domain/common/text.js";
import { formatTitle, type View } from "./common.js";

/** The width of a score and the space after it. */
const INDENT = 8;

export const readRelated: View<"read related"> = ({ papers, count, truncated }, terminal) => {
  if (count === 0) return ["No other paper in the library shares a citation link or a typical word with these."];
  return [
    papers.flatMap((paper) => {
      const { id, year, score, why, curation_status } = paper;
      const title = terminal.layout.truncate(formatTitle(paper), terminal.width - INDENT - 7);
      return [
        `${score.toFixed(4).padEnd(INDENT)}${terminal.style("bold", title)}${year ? ` (${year})` : ""}`,
        ...terminal.paragraph(`${why} (${id}, ${curation_status})`, INDENT),
      ];
    }),
    `${formatShown(papers.length, count, "related paper")}.${truncated ? " --limit lists more." : ""}`,
    papers[0] && terminal.next(terminal.commandLine("read", "show", "--id", papers[0].id)),
  ];
};
