// The row for a file that holds one record many times, each a little different. Its form is described in rows.mjs.
import { writeFileSync } from "node:fs";
import { word } from "./works.mjs";

const TITLE = "Water table depth and methane flux in restored fens of the northern lowlands";

/** What differs between the copies. Those with a DOI each stay separate papers, so both outcomes are measured. */
const KINDS = {
  "a keyword": (at) => `TI  - ${TITLE}\nKW  - ${word(at)}`,
  "the title": (at) => `TI  - ${TITLE} ${word(at)}`,
  "the DOI": (at) => `TI  - ${TITLE}\nDO  - 10.5555/copy.${at}`,
};

function importCopies(fixtures, kind, copies) {
  const path = fixtures.path(`${copies} copies, ${kind}.ris`);
  const common = "AU  - Orlu, Petra\nAU  - Dask, Milo\nPY  - 2014\nJO  - Fen Research\nVL  - 12\nSP  - 221";
  const records = Array.from({ length: copies }, (_, at) => `TY  - JOUR\n${KINDS[kind](at)}\n${common}\nER  - \n`);
  writeFileSync(path, records.join("\n"));
  return fixtures.seed(path);
}

export const NEAR_COPY_ROWS = {
  copies(fixtures, { large }) {
    const [few, many] = [large / 20, large / 2];
    return Object.keys(KINDS).map((kind) => {
      const against = { name: `${few.toLocaleString("en-US")} copies`, ...importCopies(fixtures, kind, few) };
      const run = importCopies(fixtures, kind, many);
      const work = `\`seed --from-file\`, ${many.toLocaleString("en-US")} copies of one record that differ in ${kind}`;
      const note = `${run.cpu.toFixed(1)} s of processor time, against ${against.cpu.toFixed(1)} s`;
      return { ...run, work, against, ratio: 12, note };
    });
  },
};
