import { existsSync, readdirSync, readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { SaxesParser } from "saxes";
import { beforeAll, describe, expect, it } from "vitest";
import { AWKWARD_TEXTS } from "../exports/networks.js";
import { quickReview } from "../support/in-process.js";
import { newReview, type Review } from "../support/review.js";
import { work } from "../support/works.js";

const COUPLING = "bibliographic_coupling";
/** Six works in a ring: each shares one reference with each of its two neighbours. */
const RING = [1, 2, 3, 4, 5, 6].map((number) => work(number, { cites: [100 + number, 101 + (number % 6)] }));

async function built(works, ...flags) {
  const review = await newReview({ works });
  await review.ok("build", ...flags);
  return review;
}

async function exported(review, format, ...flags) {
  const { files_written } = await review.ok("export", "--format", format, ...flags);
  return files_written.map((path) => readFileSync(path, "utf8"));
}

function strictlyParsed(xml) {
  const parser = new SaxesParser();
  const [tags, texts] = [[], []];
  parser.on("opentag", (tag) => tags.push(tag));
  parser.on("text", (text) => texts.push(text));
  parser.write(xml).close();
  return { texts, named: (name) => tags.filter((tag) => tag.name === name).map(({ attributes }) => attributes) };
}

const rowsOf = (csv) => parse(csv, { bom: true, columns: true });

describe("exporting networks", () => {
  let review: Review;
  beforeAll(async () => {
    review = await built(RING);
  });

  it("writes the built GraphML again by default, and gives absolute paths", async () => {
    const data = await review.ok("export");
    expect(data).toMatchObject({ format: "graphml", out_dir: review.path("exports"), networks_exported: 6 });
    expect(data.files_written[0]).toBe(review.path("exports", COUPLING, "network.graphml"));
    expect(review.read("exports", COUPLING, "network.graphml")).toBe(
      review.read("networks", COUPLING, "network.graphml"),
    );
  });

  it("writes node and edge tables of the kinds asked for", async () => {
    const [nodes, edges, ...others] = (await exported(review, "csv", "--kind", COUPLING)).map(rowsOf);
    expect(others).toEqual([]);
    expect(nodes.map((node) => node.strength)).toEqual(Array(6).fill("2"));
    expect(edges.map((edge) => edge.weight)).toEqual(Array(6).fill("1"));
  });

  it("leaves empty networks off the maps, and points to --resolve for bare ids", async () => {
    const { data, warnings } = await review.b2g("export", "--format", "vosviewer");
    expect(data.networks_exported).toBe(2);
    expect(warnings.join("\n")).toMatch(/cocitation: 6 of 6 cited works.*b2g seed --resolve/);
    expect(warnings.join("\n")).toContain("author_collab is left out");
    expect((await review.fails(2, "export", "--format", "svg", "--kind", "citation")).message).toContain("citation");
  });

  it("previews the files without writing or logging", async () => {
    const { runs } = await review.ok("read", "log");
    const data = await review.ok("export", "--format", "html", "--out-dir", "slides", "--preview");
    expect(data).toMatchObject({ preview: true, files_written: [review.path("slides", "map.html")] });
    expect(existsSync(review.path("slides"))).toBe(false);
    expect((await review.ok("read", "log")).runs).toEqual(runs);
  });

  it("refuses a flag that the format would ignore", async () => {
    expect((await review.fails(1, "export", "--scope", "accepted")).message).toContain("bibtex");
    expect((await review.fails(1, "export", "--format", "ris", "--kind", COUPLING)).message).toContain("graphml");
  });

  it("needs a build that has the kind, and warns when it is stale", async () => {
    const fresh = await newReview({ works: RING });
    expect((await fresh.fails(2, "export")).fix_command).toBe("b2g build");
    await fresh.ok("build", "--kind", COUPLING, "--out-dir", "elsewhere");
    await fresh.fails(2, "export", "--kind", "citation");
    expect((await fresh.b2g("export")).warnings.join()).not.toContain("stale");
    await fresh.ok("curate", "reject", "--ids", "W1");
    const { data, warnings } = await fresh.b2g("export");
    expect(warnings.join()).toContain("stale");
    expect(strictlyParsed(readFileSync(data.files_written[0], "utf8")).named("node")).toHaveLength(6);
  });

  it("gives the same bytes whatever the import order, for a ring with equally good partitions", async () => {
    const other = await built(RING.toReversed());
    other.put("workspace.json", review.read("workspace.json"));
    const elsewhere = other.with({ env: { TZ: "Pacific/Auckland", LC_ALL: "tr_TR.UTF-8" } });
    for (const format of ["graphml", "csv", "vosviewer", "svg", "html", "bibtex"]) {
      const [one, two] = await Promise.all([exported(review, format), exported(elsewhere, format)]);
      expect(two, format).toEqual(one);
    }
  });

  it("writes no empty id for a blank author", async () => {
    const blank = await newReview();
    await blank.seed('title,year,authors\nCold fens,2014,"Orlu, P.; ; Dask, M.;"\n', "fens.csv");
    await blank.ok("build", "--kind", "author_collab");
    const graph = strictlyParsed((await exported(blank, "graphml"))[0]);
    const [source, target, ...others] = graph.named("node").map(({ id }) => id);
    expect([Boolean(source && target), others]).toEqual([true, []]);
    expect(graph.named("edge")).toEqual([{ source, target }]);
  });

  it("escapes titles for strict parsers and spreadsheets", async () => {
    const titles = [...AWKWARD_TEXTS, 'Peat\x03 & "pH" <5 in \x0Bmires'];
    const clean = [...AWKWARD_TEXTS, 'Peat & "pH" <5 in mires'];
    const awkward = await built(
      titles.map((title, at) => work(at + 1, { title, cites: [100] })),
      "--kind",
      COUPLING,
    );
    for (const format of ["graphml", "svg"]) {
      expect(strictlyParsed((await exported(awkward, format))[0]).texts).toEqual(expect.arrayContaining(clean));
    }
    const cells = rowsOf((await exported(awkward, "csv"))[0]).map((node) => node.title);
    expect(cells.sort()).toEqual(clean.map((title) => title.replace(/^=/, "'=")).sort());
  });
});

describe("exporting records", () => {
  let review: Review;
  beforeAll(async () => {
    review = await newReview({ works: [...RING, work(7, { doi: null, abstract: "Moss keeps time" })] });
    await review.ok("curate", "accept", "--ids", "W7");
    await review.ok("curate", "reject", "--ids", "W1");
  });

  it.each(["bibtex", "ris", "csl-json", "jsonl"])("as %s imports again to the same papers", async (format) => {
    const [{ files_written }, copy] = await Promise.all([review.ok("export", "--format", format), newReview()]);
    await copy.ok("seed", "--from-file", files_written[0]);
    const listed = async (from) => (await from.ok("read", "list", "--fields", "id,title,year,abstract")).papers;
    const rejected = (await review.ok("read", "show", "--id", "W1")).id;
    expect(await listed(copy)).toEqual((await listed(review)).filter(({ id }) => id !== rejected));
  });

  it("takes `accepted` to mean accepted only, and leaves rejected papers out, saying so", async () => {
    const [lines] = await exported(review, "jsonl", "--scope", "accepted");
    expect(JSON.parse(lines)).toMatchObject({ source_id: "W7", doi: null, curation_status: "accepted" });
    const { data, warnings } = await review.b2g("export", "--format", "jsonl");
    expect(data.papers_exported).toBe(6);
    expect(warnings.join()).toContain("1 rejected paper");
  });

  it("replaces its own files and never the user's", async () => {
    review.put("thesis/papers.bib", "my own");
    await review.fails(2, "export", "--format", "bibtex", "--out-dir", "thesis");
    expect(readdirSync(review.path("thesis"))).toEqual(["papers.bib"]);
    await review.ok("export", "--format", "ris", "--out-dir", "thesis");
    await review.ok("export", "--format", "ris", "--out-dir", "thesis", "--scope", "accepted");
    expect(review.read("thesis", "papers.ris").match(/^TY/gm)).toHaveLength(1);
    expect(review.read("thesis", "papers.bib")).toBe("my own");
    await review.fails(1, "export", "--format", "ris", "--out-dir", "thesis/papers.bib");
  });

  it("refuses to write an empty file", async () => {
    await (await newReview()).fails(2, "export", "--format", "ris");
  });
});

it("names the largest network where all are too small to draw", async () => {
  const review = await quickReview();
  await review.data("seed", { from_file: [review.put("one.csv", "title,authors\nFens,Orlu P.; Dask M.\n")] });
  await review.data("build");
  expect((await review.call("export", { format: "vosviewer" })).error.message).toContain(
    "author_collab. It has 2 nodes",
  );
});
