import { execFile } from "node:child_process";
import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { describe, expect, onTestFinished, test } from "vitest";
import { exampleWorks } from "../../src/sources/example/works.js";
import { BINARY, CLEAN_ENV } from "../support/binary.js";
import { scratch } from "../support/folders.js";
import { faults, startOpenAlex } from "../support/openalex-server.js";
import { Review } from "../support/review.js";
import { fillWorkbook } from "../support/workbook.js";

// The example's works, with the words that the pages search for in every third, and the last ten published today.
const WORKS = exampleWorks().map((work, at, all) => ({
  ...work,
  title: at % 3 === 0 ? `${work.title}: carbon in a peat bog` : work.title,
  publication_date: at >= all.length - 10 ? new Date().toISOString().slice(0, 10) : work.publication_date,
}));

const authorOf = (work) => work.authorships[0].author.display_name;
const doiOf = (work) => work.doi?.replace("https://doi.org/", "") ?? "";
const SCOPUS = stringify([
  ["Authors", "Title", "Year", "DOI", "References", "EID"],
  ...WORKS.slice(200, 230).map((work, at) => [
    authorOf(work),
    work.title,
    work.publication_year,
    doiOf(work),
    "Dask M., Reed beds, Fen Review, 7, pp. 40-52, (2009)",
    `2-s2.0-${at + 1}`,
  ]),
]);
const wosRecord = (work) =>
  `PT J\nAU ${authorOf(work)}\nTI ${work.title}\nCR Dask M, 2009, FEN REV, V7, P40\nPY ${work.publication_year}\nDI ${doiOf(work)}\nER\n\n`;
const WOS = `FN Clarivate Analytics Web of Science\nVR 1.0\n${WORKS.slice(220, 250).map(wosRecord).join("")}EF\n`;
const DOIS = WORKS.filter((work) => work.doi && work.cited_by_count > 5)
  .slice(20, 25)
  .map((work) => `${work.doi}\n`)
  .join("");

/** Plays the reviewer: of every three undecided rows, two are included. */
function screen(path) {
  const rows = parse(readFileSync(path), { columns: true, bom: true });
  const decided = rows.map((row, at) => ({
    ...row,
    decision: at % 3 ? "include" : "exclude",
    reason: at % 3 ? "" : "wrong habitat",
  }));
  writeFileSync(path, stringify(decided, { header: true }));
}

/** A shell in a new folder, with `b2g` on its path and a server of its own. It remembers `cd` and the workspace between blocks. */
async function terminal(files, fault) {
  const server = await startOpenAlex({ works: WORKS, fault });
  onTestFinished(() => server.close());
  const bin = scratch({ b2g: `#!/bin/sh\nexec "${process.execPath}" "${BINARY}" "$@"\n` });
  chmodSync(join(bin, "b2g"), 0o755);
  const here = new Review(scratch(files), { ...server.env, PATH: bin + delimiter + process.env.PATH });
  async function type(block) {
    const script = `set -e\n${block}\nprintf "%s\\n" "$PWD" "$B2G_WORKSPACE" > "${join(bin, "state")}"`;
    const result = await new Promise((done) =>
      execFile(
        "bash",
        ["-c", script],
        { cwd: here.root, env: { ...CLEAN_ENV, ...here.env } },
        (error, stdout, stderr) => done({ code: error?.code ?? 0, stdout, stderr }),
      ),
    );
    if (result.code === 0) [here.root, here.env.B2G_WORKSPACE] = readFileSync(join(bin, "state"), "utf8").split("\n");
    return result;
  }
  return { here, type };
}

const blocksOf = (page) => [...readFileSync(page, "utf8").matchAll(/^```sh\n(.*?)^```/gms)].map(([, block]) => block);

/** Plays a team. Ana and Ben differ on every fifth row, and the referee includes all that she is asked about. */
function screenInTeam(path) {
  const excludes = (at) =>
    !/conflicts[\w-]*\.xlsx/.test(path) && (at % 3 === 0) !== (/ben[\w-]*\.xlsx/.test(path) && at % 5 === 0);
  fillWorkbook(path, (_, at) =>
    excludes(at) ? { decision: "exclude", reason: "Wrong habitat" } : { decision: "include" },
  );
}

async function walk(page, files) {
  const { here, type } = await terminal(files);
  const findAccepted = async (offset) => (await here.ok("read", "list", "--status", "accepted")).papers[offset].id;
  const placeholders = {
    MISSING_ID: () => findAccepted(0),
    FIRST_ID: () => findAccepted(0),
    SECOND_ID: () => findAccepted(1),
    PAPER_ID: async () => (await here.ok("read", "list", "--limit", 1)).papers[0].id,
    PROPOSAL_ID: async () => (await here.ok("read", "proposals")).proposals[0].id,
  };
  for (let line of blocksOf(page).join("").trimEnd().split("\n")) {
    for (const [name, value] of Object.entries(placeholders))
      if (line.includes(name)) line = line.replace(name, await value());
    const sheet = /curate apply (\S+)/.exec(line)?.[1];
    if (sheet) (sheet.endsWith(".xlsx") ? screenInTeam : screen)(here.path(sheet));
    const { code, stdout, stderr } = await type(line);
    expect(code, `${line}\n${stdout}\n${stderr}`).toBe(0);
  }
  return here;
}

describe.skipIf(process.platform === "win32")("the commands that the pages show", () => {
  test("README: a first review", async () => {
    const review = await walk("README.md");
    expect(existsSync(review.path("exports", "map.html"))).toBe(true);
    expect((await review.ok("status")).counts_by_status.accepted).toBeGreaterThan(50);
  });

  test("the tutorial", async () => {
    const review = await walk("docs/tutorial.md");
    expect(review.read("exports", "map.html")).toContain("Pocket dragons");
    expect(review.read("exports", "papers.ris")).toContain("TY  - JOUR");
    expect((await review.ok("read", "prisma")).flow).toMatchObject({ database_results: 109, excluded_automatic: 1 });
  });

  test("the skill", async () => {
    const review = await walk("skill/SKILL.md", { "scopus.csv": SCOPUS });
    expect((await review.ok("read", "proposals")).proposals).toMatchObject([
      { proposed_by: "agent", settled_by: "ana" },
    ]);
  });

  test("a systematic review", async () => {
    const page = "docs/how-to/systematic-review.md";
    const review = await walk(page, {
      "protocol.yaml": /^```yaml\n(.*?)^```/ms.exec(readFileSync(page, "utf8"))[1],
      "scopus.csv": SCOPUS,
      "savedrecs.txt": WOS,
      "scopus-search.txt": "TITLE-ABS-KEY(fen AND moss*)",
      "wos-search.txt": "TS=(fen AND moss*)",
    });
    const { accepted } = (await review.ok("status")).counts_by_status;
    const { flow } = await review.ok("read", "prisma");
    expect(flow).toMatchObject({
      database_results: 60,
      duplicates: 10,
      dbr_notretrieved_reports: 1,
      new_reports: accepted,
      new_studies: accepted - 1,
    });
    const methods = review.read("exports/methods.md");
    expect(methods).toMatch(/Ana and Ben.*a ruling of Cai.*Ana and Ben.*a ruling of Cai/s);
    expect(methods).not.toMatch(/Not recorded|await/);
  }, 600_000);

  test("a bibliometric paper", async () => {
    const page = "docs/how-to/bibliometric-paper.md";
    const [, thesaurus] = /^```text\n(.*?)^```/ms.exec(readFileSync(page, "utf8"));
    const files = { "scopus.csv": SCOPUS, "savedrecs.txt": WOS, "study/thesaurus.txt": thesaurus };
    const review = await walk(page, files);
    expect(review.read("exports", "report.html")).toContain("A bibliometric report on 50 papers");
    expect(review.read("to-2024", "report.html")).toContain("where year:..2024; thesaurus thesaurus.txt");
  });

  test("a snowball search", async () => {
    const review = await walk("docs/how-to/snowball-search.md", { "dois.txt": DOIS });
    expect((await review.ok("read", "list", "--seeds")).count).toBe(5);
    expect((await review.ok("read", "prisma")).flow.citations_results).toBeGreaterThan(20);
  });

  test.each([
    ["new papers", undefined, 0, /^[1-9]\d* new papers.*to-screen\.csv/s],
    ["a spent budget", faults.dailyBudget, 0, /^RATE_LIMITED/],
    ["a wrong key", () => faults.badKey(), 1, /^AUTH_REQUIRED/],
  ])("a scheduled job, on %s", async (_, fault, code, output) => {
    const { here, type } = await terminal({}, fault);
    await here.ok("init", "watched");
    const watched = new Review(here.path("watched"));
    await watched.seed(WORKS.slice(0, 200));
    await watched.ok("curate", "accept", "--ids", ...WORKS.slice(0, 200).map(({ id }) => id));
    const [script] = blocksOf("docs/how-to/scheduled-monitoring.md");
    expect(await type(script)).toMatchObject({ code, stdout: expect.stringMatching(output) });
  });
});
