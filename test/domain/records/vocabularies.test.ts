import { expect, test } from "vitest";
import { findAddressCountry, parseCountry } from "../../../src/domain/records/country.js";
import { parseLanguage } from "../../../src/domain/records/language.js";
import { parseWorkType, WORK_TYPES } from "../../../src/domain/records/work-type.js";

test("OpenAlex's own types map to themselves", () => {
  expect(WORK_TYPES).toHaveLength(24);
  expect(WORK_TYPES.map((type) => parseWorkType(type.toUpperCase()))).toEqual(WORK_TYPES);
});

test.each([
  ["journal-article", "article"],
  ["JOUR", "article"],
  ["Article; Early Access", "article"],
  ["Article; Proceedings Paper", "article"],
  ["Proceedings Paper", "conference-paper"],
  ["Journal Article; Systematic Review", "review"],
  ["Comment; Letter", "letter"],
  ["Meeting Abstract", "conference-abstract"],
  ["posted-content", "preprint"],
  ["bookSection", "book-chapter"],
  ["constructor", undefined],
])("the type %j is %s", (text, type) => expect(parseWorkType(text)).toBe(type));

test.each([
  ["English", "en"],
  ["ger", "de"],
  ["deu", "de"],
  ["pt-BR", "pt"],
  ["Brazilian Portuguese", "pt"],
  ["Spanish; English", "es"],
  ["Occitan", "oc"],
  ["wol", "wo"],
  ["Western Frisian", "fy"],
  ["Spanish (Latin America)", "es"],
  ["Greek, Modern", "el"],
  ["ngerman", "de"],
  ["nb-NO", "no"],
  ["Norwegian Nynorsk", "no"],
  ["iw", "he"],
  ["xx", undefined],
  ["zz-ZZ", undefined],
  ["NA", undefined],
  ["und", undefined],
  ["Unspecified", undefined],
])("the language %j is %s", (text, code) => expect(parseLanguage(text)).toBe(code));

test.each([
  ["Jordan Inst Peat, 12 Chad Lane, Leeds, England.", "GB"],
  ["Jordan Inst Peat, 12 Chad Lane", undefined],
  ["Fen Univ, Wuhan 430000, Peoples R China", "CN"],
  ["Fen Univ, Austin, TX 78712 USA", "US"],
  ["FEN UNIV,AUSTIN,TX 78712", "US"],
  ["Fen Hospital, Boston, MA", "US"],
  ["Fen University, Berlin, DE", undefined],
  ["Fen Hospital, Milano, MI", undefined],
  ["Fen Hospital, Milano, MI 20133", undefined],
  ["Fen Hospital, Ann Arbor, MI", "US"],
  ["Fen Hospital, Holland, MI 49423", "US"],
  ["Fen Hospital, Holland, MI", undefined],
  ["Fen University, Perth, WA", undefined],
  ["Fen University, Los Angeles, CA", "US"],
  ["Fen University, Seoul, Korea, Republic of", "KR"],
  ["Fen University, Pyongyang, Korea, Democratic People's Republic of", "KP"],
  ["Fen University, Tehran, Iran, Islamic Republic of", "IR"],
  ["Fen University, Taipei, Taiwan, Province of China", "TW"],
  ["Fen University, Kinshasa, Congo, The Democratic Republic of the", "CD"],
  ["Fen University, Leeds LS2 9JT UK", "GB"],
  ["Fen University, Leeds, UK, LS2 9JT", "GB"],
  ["Fen University, Turin, Italy, Europe", "IT"],
  ["Fen University, Toronto, Ontario", "CA"],
  ["Jordan, Fen Street", undefined],
  ["Fen University, Kyoto 606-8502 Japan", "JP"],
  ["Fen University, Taipei, Taiwan, R.O.C", "TW"],
  ["Fen College, Socorro, New Mexico", "US"],
  ["Fen University, Atlanta, Georgia", "US"],
  ["Fen University, Tbilisi, Georgia", "GE"],
  ["Fen University, Leiden, The Netherlands, 2311", "NL"],
  ["Fen University, Port Moresby, Papua New Guinea", "PG"],
])("%j is in %s", (address, code) => expect(findAddressCountry(address)).toBe(code));

test.each([
  ["Korea, Republic of", "KR"],
  ["Taiwan, Province of China", "TW"],
  ["Åland Islands", "AX"],
  ["St. Kitts & Nevis", "KN"],
  ["Congo", "CG"],
  ["Dem Rep Congo", "CD"],
  ["Atlantis", undefined],
])("the country %j is %s", (name, code) => expect(parseCountry(name)).toBe(code));
