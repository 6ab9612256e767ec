import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { B2gError } from "../../../../src/domain/common/errors.js";
import { createMatcher } from "../../../../src/domain/query/search/match.js";
import { parseEquation } from "../../../../src/domain/query/search/parse.js";
import { emptyRecord } from "../../../../src/domain/records/record.js";
import { render } from "../../../../src/sources/openalex/query/render.js";

const read = (text, narrowing) => render(parseEquation(text, narrowing).expression, { tags: true });

describe("what reviewers paste", () => {
  test.each([
    ["moss lichen", "moss lichen"],
    ["moss and (fen Or bog) not peat", "moss AND (fen OR bog) AND NOT peat"],
    ["moss OR fen AND bog", "moss OR (fen AND bog)"],
    ["moss AND NOT fen OR bog", "(moss AND NOT fen) OR bog"],
    ["“reed bed” OR ‘cold fen’ OR «bog oak» OR {peat core}", '"reed bed" OR "cold fen" OR "bog oak" OR "peat core"'],
    ["Orlu's moss", '"Orlu\'s" moss'],
    ['"moss and fen"', '"moss and fen"'],
    ["near infrared moss", "near infrared moss"],
    ["all (moss OR fen)", "all AND (moss OR fen)"],
    ["not-for-profit R&D", '"not-for-profit" "R&D"'],
    ["moss -fen | bog && !peat", "(moss AND NOT fen) OR (bog AND NOT peat)"],
    ["TS=(moss) AND TI=(fen OR bog) AND PY=(2010-2020)", "moss AND (TI=fen OR TI=bog) AND PY=2010-2020"],
    ["ti = reed beds OR fen", "(TI=reed TI=beds) OR fen"],
    ["TS=colo$r", "color OR colo?r"],
    ["TS=(cold fen NEAR/3 moss)", "cold AND (fen NEAR/3 moss)"],
    ["moss AND DT=(Book Chapter OR Review) AND LA=English", "moss AND (DT=book-chapter OR DT=review) AND LA=en"],
    [
      'TITLE-ABS-KEY ( moss W/2 fen ) AND NOT TITLE ( bog ) AND PUBYEAR > 2009 AND ( LIMIT-TO ( DOCTYPE , "ar" ) )',
      "(moss W/2 fen) AND PY>=2010 AND DT=article AND NOT TI=bog",
    ],
    ["moss AND PUBYEAR BEF 2020 AND EXCLUDE(PUBYEAR, 2015)", "moss AND PY<=2019 AND NOT PY=2015-2015"],
    [
      'reed beds[ti] OR "cold fen"[Title/Abstract] AND 2010:2020[dp]',
      'TI="reed beds" OR ("cold fen" AND PY=2010-2020)',
    ],
    ["(reed bed$ adj3 wom#n).ti,ab.", '"reed bed*" adj3 wom?n'],
    ["'reed bed':ti OR moss:ti,ab,kw", 'TI="reed bed" OR moss'],
    ['"reed bed"~4 OR lichen~1', '"reed bed"~4 OR lichen~1'],
  ])("%s", (text, expected) => expect(read(text)).toBe(expected));

  test("flags narrow the whole equation", () => {
    const narrowing = { exclude: ['bog "oak"', "OR"], minYear: 2001 };
    expect(read("moss OR fen", narrowing)).toBe('(moss OR fen) AND PY>=2001 AND NOT "bog oak" AND NOT "OR"');
  });
});

describe("syntax errors", () => {
  test.each([
    ["moss AND (fen OR bog", 10, /never closed/],
    ["moss) AND fen", 5, /no opening/],
    ['moss AND "cold fen', 10, /quotation/],
    ["moss AND OR fen", 10, /missing before OR/],
    ["moss AND", 9, /missing at the end/],
    ["moss AND ()", 11, /missing before \)/],
    ['moss OR ""', 9, /no word/],
    ["moss NEAR/ fen", 6, /distance/],
    ["moss AND AU=Orlu", 10, /AU cannot be searched/],
    ["moss AND SRCTITLE (fen)", 10, /SRCTITLE cannot/],
    ['"Moss"[Mesh]', 7, /Mesh cannot/],
    ["exp Moss/ or fen.ti.", 1, /subject heading/],
    ["#1 AND #2", 1, /numbered set/],
    ["moss AND PY=(2020-2010)", 14, /year/],
    ["moss AND LA=Elvish", 13, /language/],
    ["moss NEAR/2 PY=2020", 6, /both sides/],
    [`${"(".repeat(5000)}moss`, 101, /nested/],
  ])("case %#", (text, position, message) => {
    const details = { data: { position } };
    expect(() => parseEquation(text)).toThrow(expect.objectContaining({ code: "DATA_ERROR", details }));
    expect(() => parseEquation(text)).toThrow(message);
  });

  test("the caret points to the error", () => {
    expect(() => parseEquation("moss AND (fen")).toThrow("\n  moss AND (fen\n           ^");
  });

  test.each(["  ", "NOT moss", "moss OR NOT fen", "PY=2020", "moss OR PY=2020"])("%j searches for nothing", (text) => {
    expect(() => parseEquation(text)).toThrow(B2gError);
  });

  test("any text is parsed or refused, never a crash", () => {
    const pieces = [..."()\"'“{}[]*?$~-!|=:./# \n", " AND ", " NOT ", " NEAR/2 ", "moss", "TI", "PY", "2020", "[ti]"];
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(""));
    const parsesOrRefuses = (text) => {
      try {
        return typeof createMatcher(parseEquation(text).expression)(emptyRecord("other")) === "boolean";
      } catch (error) {
        return error instanceof B2gError;
      }
    };
    fc.assert(fc.property(texts, parsesOrRefuses), { seed: 4, numRuns: 3000 });
  });
});

describe("matching a record", () => {
  const record = {
    ...emptyRecord("openalex"),
    title: "Mosses of the Šumava fens: 苔藓研究",
    abstract: "Cold reed beds hold more peat than warm bogs, and therapies differ.",
    year: 2015,
    type: "review",
  };
  test.each([
    ["moss AND sumava AND therapy", true],
    ["苔藓", true],
    ['"reed bed"', true],
    ['"bed reed"', false],
    ['"研究 cold"', false],
    ["TI=peat", false],
    ["therap* AND fens", true],
    ["therap* AND fen", false],
    ["*apies AND b?gs", true],
    ["peat NEAR/2 beds", true],
    ["peat NEAR/1 beds", false],
    ["peat PRE/2 beds", false],
    ['(sedge OR "reed bed*") NEAR/2 pea*', true],
    ['"cold beds"~1', true],
    ['"cold hold"~1', false],
    ["pear~1", true],
    ["peat NOT bog", false],
    ["peat AND PY=2015 AND DT=review", true],
    ["peat AND LA=en", false],
  ])("%s is %s", (text, expected) => expect(createMatcher(parseEquation(text).expression)(record)).toBe(expected));
});
