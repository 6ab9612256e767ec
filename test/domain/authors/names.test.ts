import { expect, test } from "vitest";
import { familyName, nameKey, splitName } from "../../../src/domain/authors/names.js";

const keys = (names) => new Set(names.map((name) => nameKey({ name })));

test.each([
  [["Orlu, P.", "Orlu P.", "ORLU, P", "ORLU P", "P. Orlu", "P Orlu"]],
  [["Petra Orlu", "Orlu, Petra", "ORLU, PETRA", "PETRA ORLU"]],
  [["Quenby, R.L.", "Quenby, R. L.", "QUENBY, RL", "Quenby RL", "R.L. Quenby", "Quenby R. L."]],
  [["Orlu, Ana", "ORLU, ANA", "Ana Orlu"]],
  [["Núñez Ferro, José", "Jose Nunez Ferro", "José Núñez-Ferro"]],
  [["van der Dask, J.-P.", "Van der Dask JP", "J. P. van der Dask"]],
  [["O'Velmar, Tom K.", "Tom K OVelmar", "O’Velmar, Tom K"]],
  [["Dask, Milo, Jr.", "Dask Jr., Milo", "Milo Dask Jr", "Dask, Jr., Milo"]],
])("%j are one author", (names) => {
  expect(keys(names).size).toBe(1);
});

test.each([
  [["Tessaro, Daniel", "Tessaro, Daniela", "Tessaro, Daniel A.", "Tessaro, D."]],
  [["Marchetto R", "To R"]],
  [["Dask, Milo", "Dask, Milo, Jr."]],
  [["王伟", "王薇", "???", "!!!"]],
])("%j are different authors", (names) => {
  expect(keys(names).size).toBe(names.length);
});

test.each([
  ["Orlu, Petra", { family: "Orlu", given: "Petra" }],
  ["Brandt-Oyelaran F.K.", { family: "Brandt-Oyelaran", given: "F.K." }],
  ["Petra van der Orlu", { family: "van der Orlu", given: "Petra" }],
  ["de Dask MJP", { family: "de Dask", given: "MJP" }],
  ["Bin Wang", { family: "Wang", given: "Bin" }],
  ["Orlov IV", { family: "Orlov", given: "IV" }],
  ["Milo Dask III", { family: "Dask", given: "Milo", suffix: "III" }],
  ["Velmar", { family: "Velmar", given: "" }],
  [",", { family: "", given: "" }],
])("%s is split", (name, parts) => {
  expect(splitName({ name })).toEqual(parts);
});

test("a group author's name is not split", () => {
  expect(familyName({ name: "Soil, Air and Water Board", group: true })).toBe("Soil, Air and Water Board");
});
