import { expect, test } from "vitest";
import { parseAddress } from "../../../src/sources/formats/fields/addresses.js";
import { parseDoiField } from "../../../src/sources/formats/fields/identifiers.js";
import { splitKeywords } from "../../../src/sources/formats/fields/lists.js";
import { parseCount, parseDate, parsePages, parseYear } from "../../../src/sources/formats/fields/numbers.js";
import { parseAuthorList } from "../../../src/sources/formats/fields/people.js";
import { fromLatex } from "../../../src/sources/formats/latex.js";

test.each([
  ["Orlu, P.; ; Dask, M.;", "Orlu, P. / Dask, M."],
  ["Orlu, P. and Dask, M. K. and others", "Orlu, P. / Dask, M. K."],
  ["Orlu, P., Dask, M. K., & de Vries, A.-B.", "Orlu, P. / Dask, M. K. / de Vries, A.-B."],
  ["Orlu P., Dask M.", "Orlu P. / Dask M."],
  ["Orlu P, Dask MK, et al.", "Orlu P / Dask MK"],
  ["P. Orlu, M. K. Dask", "P. Orlu / M. K. Dask"],
  ["P Orlu, MK Dask, ...", "P Orlu / MK Dask"],
  ["Petra Orlu, Mira Dask", "Petra Orlu / Mira Dask"],
  ["Petra Orlu, Mira K. Dask", "Petra Orlu / Mira K. Dask"],
  ["Petra Orlu, Mira Dask and Tom Velmar", "Petra Orlu / Mira Dask / Tom Velmar"],
  ["Petra Orlu, Mira Dask, Tom Velmar, Ada King", "Petra Orlu / Mira Dask / Tom Velmar / Ada King"],
  ["Orlu, Petra, Lopez Dask, Mira", "Orlu, Petra / Lopez Dask, Mira"],
  ["Lopez Dask, Ana Mira and Orlu, Petra", "Lopez Dask, Ana Mira / Orlu, Petra"],
  ["van der Dask, Ana Mira", "van der Dask, Ana Mira"],
  ["St Orlu, Petra D.", "St Orlu, Petra D."],
  ["ORLU, PETRA and LI, WEI", "ORLU, PETRA / LI, WEI"],
  ["LI, X., WU, Y.", "LI, X. / WU, Y."],
  ["Orlu P.Dask M. K.de Vries A.O'Quen R.", "Orlu P. / Dask M. K. / de Vries A. / O'Quen R."],
  ["Orlu, P.Dask, M. K.", "Orlu, P. / Dask, M. K."],
  ["Petra OrluMira K. DaskTom MacVelmar", "Petra Orlu / Mira K. Dask / Tom MacVelmar"],
  ["XiaoMing Wang, Mira Dask", "XiaoMing Wang / Mira Dask"],
  ["Orlu, JosÃ© Tom", "Orlu, JosÃ© Tom"],
  ["P.Orlu", "P.Orlu"],
  ["Orlu, P., Jr. and Dask, M., 3rd", "Orlu, P., Jr. / Dask, M., 3rd"],
  ["Orlu, Petra\nDask, Mira", "Orlu, Petra / Dask, Mira"],
  ["['Orlu, Petra', \"O'Quen, R.\"]", "Orlu, Petra / O'Quen, R."],
  ["王泥，李沼", "王泥 / 李沼"],
  ["Orlu, P. and Soil and Water Board", "Orlu, P. / Soil and Water Board (body)"],
  ["Orlu P, Board PG, Fen Study Group", "Orlu P / Board PG / Fen Study Group (body)"],
  ["[Anonymous]", ""],
])("authors %j", (cell, expected) => {
  const shown = parseAuthorList(cell).map(({ name, group }) => (group ? `${name} (body)` : name));
  expect(shown.join(" / ")).toBe(expected);
});

test.each([
  ["Department of Botany, Peat Institute, Fen University, Leeds, United Kingdom", "Fen University", "GB"],
  ["School of Medicine, St Moss Hospital, 0313 Oslo, Norway. orlu@fen.example.", "St Moss Hospital", "NO"],
  ["Department of Peat, Fenworks, Lyon, France", "Fenworks", "FR"],
  ["University of California, Davis, CA, USA", "University of California, Davis", "US"],
  ["Fen University", "Fen University", undefined],
])("address %j", (address, name, country) => expect(parseAddress(address)).toEqual([{ name, country }]));

test.each([
  ["221-8", "221", "228"],
  ["pp. 5–9", "5", "9"],
  ["F313-22", "F313", "F322"],
  ["S69-S70", "S69", "S70"],
  ["106-11; discussion 111", "106", "111"],
  ["012-1-012-9", "012-1", "012-9"],
  ["xi-xiv", "xi", "xiv"],
  ["17-+", "17", undefined],
  ["7,821", "7821", undefined],
  ["17.0", "17", undefined],
  ...["05-Sep", "Sep-05", "5. Okt", "2020-09-05", "5/9/2020", "1.23E+08", "no pagination", "n/a-n/a"].map((text) => [
    text,
  ]),
])("pages %j", (text, firstPage, lastPage) => expect(parsePages(text)).toEqual({ firstPage, lastPage }));

test("numbers are read as spreadsheets write them", () => {
  for (const text of ["2014,0", "2 014", "2.014E+03", "２０１４", "c2014", "2014 Feb", "20140305"])
    expect(parseYear(text), text).toBe(2014);
  for (const text of ["1,234", "1.234", "1234.00", "'1234"]) expect(parseCount(text), text).toBe(1234);
  for (const text of ["Free to read", "-1", "1.5"]) expect(parseCount(text), text).toBeUndefined();
  for (const text of ["2014/03/25/", "2014 Mar 25", "25.03.2014", "3/25/2014", "March 25, 2014", "41723"])
    expect(parseDate(text), text).toBe("2014-03-25");
  for (const text of ["01/02/2014", "2014-02-30", "2014 Mar"]) expect(parseDate(text), text).toBeUndefined();
});

test.each([
  "10.5555/A [doi]",
  "ARTN 106\n10.5555/a",
  "DOI 10.5555/a.",
  "10.5555/ a",
  "10.5555/a; https://doi.org/10.5555/a",
])("the DOI field %j", (field) => expect(parseDoiField(field)).toBe("10.5555/a"));

test("commas separate keywords only if there is no other separator", () => {
  expect(splitKeywords("peat, 2,4-D")).toEqual(["peat", "2,4-D"]);
  expect(splitKeywords("Fens, Cold; peat")).toEqual(["Fens, Cold", "peat"]);
});

test.each([
  [String.raw`Mart\'{\i}n, {\v S}umava, Gar\c con, {\o}, \ss{}, Ro\'\i g`, "Martín, Šumava, Garçon, ø, ß, Roíg"],
  [String.raw`\emph{Carex} and {\it Typha}: 5\% \& \textless 3`, "Carex and Typha: 5% & <3"],
  [String.raw`$\beta$-glucan, CO$_2$, $5 to $10`, "β-glucan, CO2, $5 to $10"],
  ["A.~Orlu --- ``fens'' at ~5 m", "A. Orlu — “fens” at ~5 m"],
  [String.raw`\LaTeX and \{braces\}`, "LaTeX and {braces}"],
])("LaTeX %j", (value, text) => expect(fromLatex(value)).toBe(text));

test.each([
  "and Fen University, Leeds, UK.",
  "Moss Unit, and Fen University, Leeds, UK",
  "1 Fen University, Leeds, UK",
  "From the Fen University, Leeds, UK (P.O., M.-K.D.).",
  "Fen University, Leeds, UK. Tel: +44 123.",
])("text that a journal prints around an address is removed: %j", (address) =>
  expect(parseAddress(address)).toEqual([{ name: "Fen University", country: "GB" }]),
);
