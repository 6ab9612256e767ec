import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { read, utils, write } from "@e965/xlsx";
import { expect, test } from "vitest";
import { unzip } from "../../src/sources/formats/zip.js";
import { quickReview } from "../support/in-process.js";
import { work } from "../support/works.js";

const REASONS = ["Wrong habitat, or no fen", 'No "control" site'];
const TITLES = ["=HYPERLINK(1) & <moss>", "1-2", "Café 𝛽 fens"];
const hasLibreOffice = spawnSync("soffice", ["--version"]).status === 0;

const review = await quickReview(
  TITLES.map((title, at) => work(at + 1, { title, abstract: "Moss grows. ".repeat(80) })),
);
const protocol = {
  screeners: { screening: 2 },
  reasons: REASONS,
  fields: { design: ["trial", "1-2"], sites: "number" },
};
await review.data("curate protocol", { file: review.put("protocol.yaml", JSON.stringify(protocol)) });

const readPart = async (path, part) => [...(await unzip(readFileSync(path), part, 1 << 24))][0][1].toString();
const openWorkbook = (path) => read(readFileSync(path), { cellStyles: true });
const listTitles = async () => (await review.data("read list")).papers.map(({ title }) => title).sort();

test("a workbook has drop-down lists, wrapped text, a frozen header, and no formula", async () => {
  const { csv_path: path, format } = await review.data("curate dump", { for: "ana", out: "ana.xlsx" });
  expect(format).toBe("xlsx");
  const xml = await readPart(path, /worksheets\/sheet1\.xml$/);
  expect(xml).toMatch(/<pane [^>]*ySplit="1"[^>]*state="frozen"/);
  expect([...xml.matchAll(/<formula1>(.*?)</g)].map(([, list]) => list)).toEqual([
    '"accepted,rejected,maybe"',
    "Lists!$A$1:$A$2",
    '"trial,1-2"',
  ]);
  expect(xml).not.toContain("<f>");
  expect(await readPart(path, /styles\.xml$/)).toContain('wrapText="1"');
  const { Sheets, Workbook } = openWorkbook(path);
  expect(
    utils
      .sheet_to_json(Sheets.Screening)
      .map(({ title }) => title)
      .sort(),
  ).toEqual(await listTitles());
  expect([utils.sheet_to_json(Sheets.Lists, { header: 1 }).flat(), Workbook.Sheets[1].Hidden]).toEqual([REASONS, 1]);
  expect((await review.call("curate dump", { format: "xlsx", out: "ana.csv" })).exit_code).toBe(1);
});

test("a workbook with two sheets of decisions is refused", async () => {
  const workbook = openWorkbook((await review.data("curate dump", { format: "xlsx" })).csv_path);
  utils.book_append_sheet(workbook, workbook.Sheets.Screening, "Copy");
  const csv = review.put("two.xlsx", write(workbook, { type: "buffer" }));
  expect((await review.call("curate apply", { csv })).error.message).toContain('"Screening", "Copy"');
});

/** Has LibreOffice open a file and save it in another format, and returns the new file's path. */
function saveAs(path, format) {
  const profile = `-env:UserInstallation=${pathToFileURL(review.path("profile"))}`;
  execFileSync("soffice", [profile, "--headless", "--convert-to", format, "--outdir", review.path("saved"), path]);
  return review.path("saved", `bo.${format}`);
}

test.skipIf(!hasLibreOffice)(
  "a workbook that was filled in and saved by LibreOffice applies",
  { timeout: 300_000 },
  async () => {
    const { csv_path, columns } = await review.data("curate dump", { for: "bo", out: "bo.xlsx" });
    // LibreOffice cannot be typed into without a screen, so the first row is filled in within its own XML format.
    const flat = readFileSync(saveAs(csv_path, "fods"), "utf8");
    expect(flat).toContain("table:content-validation");
    const [, header, first] = flat.split("<table:table-row");
    expect(header).toContain("decision");
    const cells = first
      .replace(/<table:table-cell([^>]*) table:number-columns-repeated="(\d)"\/>/g, (_, rest, count) =>
        `<table:table-cell${rest}/>`.repeat(count),
      )
      .split("<table:table-cell");
    const typed = { decision: "rejected", reason: REASONS[0], note: "=vu, très", design: "1-2", sites: "3" };
    for (const [name, text] of Object.entries(typed))
      cells[columns.indexOf(name) + 1] = ` office:value-type="string"><text:p>${text}</text:p></table:table-cell>`;
    const filled = review.put(
      "bo.fods",
      flat.replace(first, () => cells.join("<table:table-cell")),
    );

    const applied = await review.ok("curate", "apply", saveAs(filled, "xlsx"));
    expect(applied).toMatchObject({ total_rows: 3, rejected_count: 1, unkept_columns: [], votes: { cast: 1 } });
    const { papers } = await review.data("read list", { fields: ["id", "extracted"] });
    const paper = papers.find(({ extracted }) => extracted.sites);
    expect(paper.extracted).toEqual({ design: "1-2", sites: 3 });
    expect(await review.decisions(paper.id)).toMatchObject([
      { decided_by: "bo", reason: REASONS[0], note: "=vu, très" },
    ]);
  },
);
