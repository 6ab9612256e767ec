import { expect, test } from "vitest";
import { institutionKey, listInstitutionKeys } from "../../../src/domain/authors/institutions.js";

test.each([
  ["Natl Univ Singapore", "National University of Singapore", true],
  ["Univ Calif San Diego", "The University of California, San Diego", true],
  ["Nat. Univ. of Defense Technol.", "National University of Defense Technology", true],
  ["Univ Nacl Autonoma Mexico", "Universidad Nacional Autónoma de México", true],
  ["Tech Univ Munchen", "Technische Universität München", true],
  ["Kings Coll London", "King’s College London", true],
  ["Univ Pompeu Fabra", "Universitat Pompeu Fabra (UPF)", true],
  ["Hitachi Ltd", "Hitachi", true],
  ["University of Washington", "Washington University", false],
  ["Fen University", "Fen State University", false],
  ["Fen Institute (Leeds)", "Fen Institute (York)", false],
])("%j and %j are one institution: %s", (a, b, same) => expect(institutionKey(a) === institutionKey(b)).toBe(same));

test.each([
  [{ name: "Department of Botany" }, false],
  [{ name: "Stat & Data Sci Dept" }, false],
  [{ name: "School of Public Health" }, false],
  [{ name: "Orlu P." }, false],
  [{ name: "Department of Health", id: "I1" }, true],
  [{ name: "Department of Veterans Affairs" }, true],
  [{ name: "London School of Economics" }, true],
  [{ name: "College of Charleston" }, true],
  [{ name: "Unity Health" }, true],
])("%j is an institution: %s", (institution, expected) => {
  const [key] = listInstitutionKeys({ institutions: [institution], authors: [{ name: "Orlu, P." }] });
  expect(key !== "").toBe(expected);
});
