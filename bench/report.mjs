// The rows of the bibliometric report. Their form is described in rows.mjs.
import { b2g, median } from "./measure.mjs";

const EXPORT = ["export", "--format", "report"];
const count = (n) => n.toLocaleString("en-US");

export const REPORT_ROWS = {
  "report-wos"(fixtures, { wosFile }) {
    const runs = Array.from({ length: 5 }, () => {
      const seed = fixtures.seed(wosFile ?? fixtures.works(500, "wos"));
      return {
        before: { seconds: seed.seconds + b2g(seed.workspace, ["build"]).seconds },
        report: b2g(seed.workspace, EXPORT),
      };
    });
    const ours = median(runs.map(({ report }) => report));
    const work = `\`export --format report\`, ${count(ours.data.papers_exported)} ${wosFile ? "" : "fictional "}WoS records`;
    return [
      { ...ours, work, against: { name: "`seed` and `build`", ...median(runs.map(({ before }) => before)) }, ratio: 2 },
    ];
  },

  report(fixtures, { large }) {
    const against = { name: "`build`", seconds: fixtures.built(large).seconds };
    const ours = b2g(fixtures.library(large).workspace, EXPORT);
    return [{ ...ours, work: `\`export --format report\`, ${count(large)} papers`, against, ratio: 2, memory: 2048 }];
  },
};
