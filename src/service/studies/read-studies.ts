import * as z from "zod";
import { sumBy } from "../../domain/common/collections.js";
import { compareText } from "../../domain/common/text.js";
import { defineListing, READS } from "../pipeline/command.js";
import { limit, limitToNumber } from "../pipeline/flags.js";
import { truncatedIf, truncation } from "../pipeline/truncation.js";
import type { LibraryReader } from "../ports.js";
import {
  describeReport,
  listIncludedStudies,
  readReports,
  type StudyReport,
  study,
  studyReport,
} from "./list-studies.js";
import { suggestLinks } from "./suggestions.js";

const suggestion = z.object({
  ids: z.array(z.string()).describe("For curate link --ids"),
  kind: z.enum(["registration", "preprint"]),
  reason: z.string(),
  reports: z.array(studyReport),
});

/** Those with the most accepted reports come first, since they are the ones that can change the count of studies. */
async function readSuggestions(library: LibraryReader): Promise<z.output<typeof suggestion>[]> {
  const suggestions = await suggestLinks(library);
  const reports = await readReports(
    library,
    suggestions.flatMap(({ papers }) => papers),
  );
  const byKey = new Map(reports.map((one) => [one.key, one]));
  const countAccepted = (members: z.output<typeof studyReport>[]): number =>
    members.filter(({ curation_status }) => curation_status === "accepted").length;
  return suggestions
    .map(({ kind, reason, papers }) => {
      const members = papers
        .map((key) => describeReport(byKey.get(key) as StudyReport))
        .sort((a, b) => compareText(a.id, b.id));
      return { ids: members.map(({ id }) => id), kind, reason, reports: members };
    })
    .sort((a, b) => countAccepted(b.reports) - countAccepted(a.reports) || compareText(a.ids.join(), b.ids.join()));
}

export default defineListing({
  name: "read studies",
  summary: "List the included studies, and reports that may be one study",
  details:
    "An included report without a link is a study of its own. Reports are suggested if they share a registry number, " +
    "in their record or their abstract, or are a preprint and its article. Only curate link joins them.",
  examples: ["b2g read studies"],
  input: z.object({ limit: limit("At most this many studies, and as many suggestions", 0).default("all") }),
  output: z.object({
    count: z.int().describe("How many studies are included, before --limit"),
    reports_count: z.int().describe("How many included reports they have"),
    studies: z.array(study),
    suggested: z.array(suggestion),
    suggested_count: z.int(),
    ...truncation,
  }),
  effects: READS,
  listing: { lists: ["studies", "suggested"], offset: "after" },

  run: (flags, context) =>
    context.read(async (library) => {
      const [studies, suggested] = [await listIncludedStudies(library), await readSuggestions(library)];
      const most = limitToNumber(flags.limit);
      return {
        count: studies.length,
        reports_count: sumBy(studies, ({ reports }) => reports.length),
        studies: studies.slice(0, most).map(({ name, reports }) => ({ name, reports: reports.map(describeReport) })),
        suggested: suggested.slice(0, most),
        suggested_count: suggested.length,
        ...truncatedIf(Math.max(studies.length, suggested.length) > most),
      };
    }),
});
