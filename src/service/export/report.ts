import type { Format } from "./plan.js";

/** `export --format report`. Which figures there are depends on the data, so a preview computes the report too. */
export const report: Format = {
  takes: [
    "scope",
    "where",
    "limit",
    "keywords",
    "min_occurrences",
    "thesaurus",
    "reference_year",
    "growth_years",
    "min_duration",
  ],
  async plan(flags, context) {
    const content = await (await import("../analyses/report.js")).readReport(flags, context);
    const files = await (await context.ports.exports.writers()).report(content);
    return {
      files: files.map(({ name, text }) => ({ name, content: () => text })),
      networks: content.maps.filter(({ network }) => network).length,
      papers: content.papers,
      replaces: /^report-.*\.(csv|svg)$/,
    };
  },
};
