import { expect, test } from "vitest";
import { toPubmedTerm } from "../../../src/sources/pubmed/query.js";

const send = (text, limits = {}) => toPubmedTerm({ text, native: false, limits });

test.each([
  '"Osteoarthritis, Knee"[Mesh] OR knee pain[tiab] NOT animals[mh:noexp]',
  '"knee pain"[tiab:~3] AND ("2010/01/01"[dp] : "3000"[dp])',
  'knee AND ("stem cells" OR cartilag*)',
])("%s is sent as it is", (text) => expect(send(text).term).toBe(text));

test.each([
  ['TS=(peat* AND ("reed bed" OR fen))', '"peat*"[tiab] AND ("reed bed"[tiab] OR "fen"[tiab])'],
  ["TITLE(moss) AND NOT compost AND PUBYEAR > 2009", '"moss"[ti] AND 2010:3000[dp] NOT "compost"[tiab]'],
  ["TS=(moss OR fen AND reed)", '"moss"[tiab] OR ("fen"[tiab] AND "reed"[tiab])'],
  ["(knee adj3 pain).ti,ab.", '"knee pain"[tiab:~2]'],
  ["knee NEAR/3 pain*", '"knee"[tiab] AND "pain*"[tiab]'],
  ["TS=biofilm? AND LA=German AND DT=Review", '"biofilm*"[tiab] AND german[la] AND "Review"[pt]'],
])("%s is translated, with a report", (text, term) => {
  expect(send(text)).toMatchObject({ term, report: expect.arrayContaining([expect.stringContaining("Translated")]) });
});

test("years and exclusions are added to a whole strategy", () => {
  expect(send("a[ti] OR b[ti]", { minYear: 2015, exclude: ["in vitro"] }).term).toBe(
    '(a[ti] OR b[ti]) AND 2015:3000[dp] NOT "in vitro"[tiab]',
  );
});

test.each([
  ["TS=fen*", /wildcard/],
  ["#1 AND knee[tiab]", /numbered set/],
  ["(knee[tiab] OR hip[tiab]", /never closed/],
])("%s is refused", (text, message) => expect(() => send(text)).toThrow(message));
