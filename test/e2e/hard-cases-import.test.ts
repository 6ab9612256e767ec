import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { newReview } from "../support/review.js";

const wos = (...papers) =>
  `FN Clarivate Analytics Web of Science\nVR 1.0\n${papers.map((fields) => `PT J\n${fields}\nPY 2020\nER\n\n`).join("")}EF\n`;
const scopus = (...papers) =>
  `Title,Year,References\n${papers.map(([title, references]) => `${title},2024,"${references}"\n`).join("")}`;

/** A new review with these files imported, and the result of that import. */
async function imported(...contents) {
  const review = await newReview();
  const paths = contents.map((content, at) => review.put(`export-${at}.txt`, content));
  const { data, warnings, error } = await review.b2g("seed", "--from-file", ...paths);
  expect(error).toBeNull();
  return { review, data, warnings };
}

async function papers(review, fields) {
  const listed = await review.ok("read", "list", "--sort", "title", "--fields", fields);
  return listed.papers;
}

async function counts(review, grouping) {
  const { groups } = await review.ok("read", "stats", "--group-by", grouping);
  return Object.fromEntries(groups.map(({ key, count }) => [key, count]));
}

async function networks(review) {
  const built = await review.ok("build");
  return Object.fromEntries(built.networks.map((network) => [network.kind, network]));
}

describe("references", () => {
  test("an extra comma does not shift a reference's fields", async () => {
    const { review } = await imported(
      wos("TI Alpha\nCR Velmar, TK, 2011, J MOSS STUD, V4, P17", "TI Beta\nCR Velmar TK, 2011, J MOSS STUD, V4, P17"),
    );
    expect((await networks(review)).bibliographic_coupling).toMatchObject({ edges: 1, total_weight: 1 });
  });

  test("a doubled or bracketed DOI label names one work", async () => {
    const { review } = await imported(
      wos(
        "TI Alpha\nCR Orlu P, 2014, FEN REV, V2, P5, DOI DOI 10.5555/fen.25",
        "TI Beta\nCR Orlu P, 2014, FEN REV, V2, P5, DOI [DOI 10.5555/FEN.25, 10.5555/fen.25]",
        "TI Cold fens\nDI 10.5555/fen.25",
      ),
    );
    expect(await papers(review, "references_count")).toMatchObject([
      { references_count: 1 },
      { references_count: 1 },
      {},
    ]);
    expect((await networks(review)).citation).toMatchObject({ edges: 2 });
  });

  test("a semicolon between authors does not start a reference", async () => {
    const cell =
      "Orlu P.; Dask M., Cold fens, Fen Review, 2, pp. 5-9, (2014); Velmar T.K., Moss clocks, Moss Studies, 4, (2011)";
    const { review } = await imported(scopus(["Peat in winter", cell]));
    expect(await papers(review, "references_count")).toMatchObject([{ references_count: 2 }]);
  });

  test("two spellings are one work, and the same author and year are not", async () => {
    const { review } = await imported(
      scopus(
        ["Alpha", "Dask M., Reed beds, Fen Review, 7, 2, pp. 40-52, (2009)"],
        ["Beta", "Dask M., Reed Beds., Fen Rev., 7, pp. 40-52, (2009)"],
        ["Gamma", "Dask M., Sedge beds, Fen Review, 7, pp. 90-99, (2009)"],
      ),
    );
    expect((await networks(review)).bibliographic_coupling).toMatchObject({ edges: 1, total_weight: 1 });
  });

  test("Web of Science and Scopus cite the same work", async () => {
    const { review } = await imported(
      wos("TI Alpha\nCR Dask M, 2009, FEN REV, V7, P40"),
      scopus(["Beta", "Dask M., Reed beds, Fen Review, 7, pp. 40-52, (2009)"]),
    );
    expect((await networks(review)).bibliographic_coupling).toMatchObject({ edges: 1, total_weight: 1 });
  });

  test("without references, coupling says why it is empty and what to run", async () => {
    const { review, data } = await imported(
      "@article{a, title={Fen light}, year={2020}, doi={10.5555/a}}\n@article{b, title={Fen shade}, year={2021}, doi={10.5555/b}}",
    );
    expect(data.papers_added).toBe(2);
    const { empty_networks } = await review.ok("build");
    expect(empty_networks.find(({ kind }) => kind === "bibliographic_coupling")).toMatchObject({
      reason: expect.stringMatching(/0 of 2/),
      fix_command: expect.stringContaining("seed --resolve"),
    });
  });
});

describe("people and places", () => {
  test("Daniel and Daniela are two people", async () => {
    const { review } = await imported(
      "@article{a, title={One}, author={Tessaro, Daniel}, year={2020}}\n@article{b, title={Two}, author={Tessaro, Daniela}, year={2021}}",
    );
    expect(await counts(review, "author")).toEqual({ "Tessaro, Daniel": 1, "Tessaro, Daniela": 1 });
  });

  test("punctuation does not split a person", async () => {
    const spellings = { Alpha: "Quenby, R.L.", Beta: "Quenby, R. L.", Gamma: "QUENBY, RL" };
    const records = Object.entries(spellings).map(
      ([title, name]) => `TY  - JOUR\nTI  - ${title}\nAU  - ${name}\nER  - \n`,
    );
    const { review } = await imported(records.join(""));
    expect(Object.values(await counts(review, "author"))).toEqual([3]);
  });

  test("a wrapped name and a braced body stay whole", async () => {
    const { review } = await imported(
      "@article{a, title={Bog oak}, year={2019}, author={Halloway, Ines and Brandt-Oyelaran,\n   Femi and {Soil and Water Board}}}",
    );
    expect(await papers(review, "authors")).toMatchObject([
      { authors: ["Halloway, Ines", "Brandt-Oyelaran, Femi", "Soil and Water Board"] },
    ]);
  });

  test("a short name is not found inside a longer one", async () => {
    const { review } = await imported("title,authors,cited by\nAlpha,Marchetto R,50\nBeta,To R,1\n");
    expect(await counts(review, "author")).toEqual({ "Marchetto R": 1, "To R": 1 });
    expect((await papers(review, "authors,cited_by_count"))[1]).toMatchObject({ authors: ["To R"], cited_by_count: 1 });
  });

  test("a street is not a country", async () => {
    const { review } = await imported(wos("TI Alpha\nC1 [Dask, M] Jordan Inst Peat, 12 Chad Lane, Leeds, England."));
    expect(await counts(review, "country")).toEqual({ GB: 1 });
  });
});

describe("duplicates and identifiers", () => {
  test("missing DOIs are not equal", async () => {
    const { data } = await imported(
      'title,year,doi\nMoss clocks,2011,""\nReed beds,2009,""\nCold fens,2014,NA\nWarm fens,2015,NA\n',
    );
    expect(data).toMatchObject({ papers_added: 4, duplicates: 0 });
  });

  const rows = ["Moss clocks,10.5555/m1,,moss", "Moss Clocks,10.5555/m1,We date moss by its rings.,"];
  test.each([rows, rows.toReversed()])("a merge keeps the best of both copies (%s first)", async (first, second) => {
    const { review } = await imported(`title,doi,abstract,keywords\n${first}\n${second}\n`);
    expect(await papers(review, "abstract,keywords")).toMatchObject([
      { abstract: "We date moss by its rings.", keywords: ["moss"] },
    ]);
  });

  test("four spellings of a DOI are one work", async () => {
    const { review, data } = await imported(
      "10.5555/Fen.7\nhttps://doi.org/10.5555/fen.7\nhttp://dx.doi.org/10.5555%2FFEN.7\ndoi: 10.5555/fen.7\n",
    );
    expect(data).toMatchObject({ papers_added: 1, duplicates: 3 });
    expect(await papers(review, "doi")).toMatchObject([{ doi: "10.5555/fen.7" }]);
  });
});

describe("files", () => {
  test("a .ris file with EndNote's tags is read as EndNote", async () => {
    const review = await newReview();
    const { files } = await review.seed("\ufeff%0 Journal Article\n%T β-glucan in Šumava moss\n%D 2018\n", "moss.ris");
    expect(files).toMatchObject([{ format: "endnote" }]);
    expect(await papers(review, "title,year")).toMatchObject([{ title: "β-glucan in Šumava moss", year: 2018 }]);
  });

  test("three encodings give the same title", async () => {
    const encodings = ["utf-8", "utf-16le", "windows-1252"];
    const text = (year) => `TY  - JOUR\nTI  - Café\nPY  - ${year}\nER  - \n`;
    const { review, data } = await imported(
      ...encodings.map((encoding, at) => iconv.encode(text(1990 + at * 10), encoding, { addBOM: true })),
    );
    expect(data.files.map(({ encoding }) => encoding)).toEqual(encodings);
    expect((await papers(review, "title")).map(({ title }) => title)).toEqual(["Café", "Café", "Café"]);
  });

  test("vendor text between records is skipped, and a missing ER is reported", async () => {
    const { review, warnings } = await imported(
      "1.\nTY  - JOUR\nT1  - Cold fens\nA1  - Orlu, P.\nER  - \nSee this item at your library: https://library.example/1\n\n2.\nTY  - JOUR\nT1  - Warm fens\n",
    );
    expect(await papers(review, "title,authors")).toMatchObject([
      { title: "Cold fens", authors: ["Orlu, P."] },
      { title: "Warm fens" },
    ]);
    expect(warnings).toContainEqual(expect.stringMatching(/line 9: .*ER/));
  });

  test("missing columns are reported, and do not stop the import", async () => {
    const { review, warnings } = await imported(
      'Authors,Title,Year,DOI,EID\n"Orlu P., Dask M.",Cold fens,2014,10.5555/fen.25,2-s2.0-1\n',
    );
    expect(await papers(review, "authors")).toMatchObject([{ authors: ["Orlu P.", "Dask M."] }]);
    expect(warnings).toContainEqual(expect.stringContaining("no references or affiliations"));
  });

  test("a sheet saved by a spreadsheet imports, and its decision applies", async () => {
    const { review } = await imported(
      '\ufeffsep=;\nTitle;Year;DOI;Pages;Decision\n"Fens; a survey";2014,0;10.5555/fen.26;05-Sep;Accepted \n;;;;\n',
    );
    await review.ok("curate", "apply", review.path("export-0.txt"));
    expect(await papers(review, "title,year,curation_status")).toMatchObject([
      { title: "Fens; a survey", year: 2014, curation_status: "accepted" },
    ]);
  });

  test("free text in a note is not read as a citation count", async () => {
    const { review } = await imported(
      "@article{a, title={Bog oak}, year={2019}, note={Free to read}}\n@article{b, title={Bog pine}, year={2019}, note={Cited by: 12; Free to read since 2021}}",
    );
    expect(await papers(review, "cited_by_count")).toMatchObject([{ cited_by_count: null }, { cited_by_count: 12 }]);
  });
});
