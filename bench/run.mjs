// Measures whole processes against the targets, and prints a Markdown table. Each ratio is taken within this run.
import { availableParallelism, cpus, totalmem } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { Fixtures } from "./fixtures.mjs";
import { findPython } from "./measure.mjs";
import { ON_REQUEST, ROWS } from "./rows.mjs";

const USAGE = `Usage: npm run bench -- [ROW…] [options]
Rows: ${Object.keys(ROWS).join(" ")} (by default all but ${ON_REQUEST}, which needs 20 GB of disk)
  --papers N              the large library [100000]; the small one is a tenth. The targets are for the default
  --no-baseline           skip scipy and igraph, which need minutes and 11 GB for 100,000 papers
  --wos FILE              a Web of Science export, in place of 500 fictional records
  --reviews FOLDER        reviews of the SYNERGY data set, one a subfolder; screening is skipped without them
  --bibliometrix SECONDS  what bibliometrix takes for that file on this machine
The baseline runs if python3, or B2G_BENCH_PYTHON, has scipy, igraph and pyarrow.`;

function parseOptions() {
  const text = { type: "string" };
  const options = { papers: text, wos: text, reviews: text, bibliometrix: text, "no-baseline": { type: "boolean" } };
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const large = Number(values.papers ?? 100_000);
    if (large >= 200 && large % 20 === 0 && positionals.every((row) => Object.hasOwn(ROWS, row))) {
      return {
        rows: Object.keys(ROWS).filter((row) =>
          positionals.length > 0 ? positionals.includes(row) : !ON_REQUEST.includes(row),
        ),
        python: values["no-baseline"] ? undefined : findPython(),
        large,
        small: large / 10,
        wosFile: values.wos && resolve(process.env.INIT_CWD ?? ".", values.wos),
        reviewsFolder: values.reviews && resolve(process.env.INIT_CWD ?? ".", values.reviews),
        bibliometrixSeconds: Number(values.bibliometrix) || undefined,
      };
    }
  } catch {
    // An unknown option, such as --help.
  }
  console.error(USAGE);
  process.exit(1);
}

const time = (seconds) => (seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`);
const row = (cells) => `| ${cells.join(" | ")} |`;

function formatResult({ work, seconds, megabytes, against, ratio, memory, holds = true, note = "" }) {
  const measured = against && seconds / against.seconds;
  const isMissed = !holds || megabytes > memory || measured > ratio;
  return row([
    work,
    time(seconds),
    megabytes ? `${Math.round(megabytes)} MB` : "",
    against ? `${against.name}: ${time(against.seconds)}` : "",
    measured ? measured.toFixed(2) : "",
    [ratio && `${Number(ratio.toFixed(2))} ×`, memory && `${memory / 1024} GB`].filter(Boolean).join(", "),
    isMissed ? "**no**" : ratio && !against ? "not compared" : "yes",
    note,
  ]);
}

const { rows, python, ...sizes } = parseOptions();
const HEADINGS = ["Work", "Time", "Memory", "Against", "Ratio", "Target", "Met", "Notes"];
const machine = `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}, ${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(`Node ${process.version} on ${process.platform}, ${machine}\n`);
console.log(`${row(HEADINGS)}\n${row(HEADINGS.map(() => "---"))}`);
const fixtures = new Fixtures(python);
try {
  for (const name of rows) for (const result of await ROWS[name](fixtures, sizes)) console.log(formatResult(result));
} finally {
  fixtures.remove();
}
