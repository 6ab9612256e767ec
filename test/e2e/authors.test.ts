import { beforeAll, expect, test } from "vitest";
import { quickReview } from "../support/in-process.js";
import { work } from "../support/works.js";

const RECORDS = [
  [
    ["Orlu, P.", "Dask, M."],
    ["Dept Bot, Natl Univ Aldor, Oslo, Norway", "Northeastern University, Boston, MA"],
  ],
  [
    ["Orlu, P.", "Velm, Tom"],
    ["National University of Aldor, Oslo, Norway", "Department of Peat, Seoul, Korea, Republic of"],
  ],
  [
    ["Orlu, Petra", "Dask, Mira"],
    ["Natl Univ Aldor, Oslo, Norway", "Northeastern University, Shenyang, China"],
  ],
  [["Velm, Tom", "Sool, Rein"], []],
];
const RIS = RECORDS.map(
  ([authors, addresses], at) =>
    `TY  - JOUR\nTI  - Bog ${at}\nDO  - 10.5555/${at}\n${authors.map((name) => `AU  - ${name}\n`).join("")}${addresses.map((address) => `AD  - ${address}\n`).join("")}ER  - \n`,
).join("\n");

const review = await quickReview();
beforeAll(() => review.seed(RIS, "bogs.ris"));

const count = async (by, from = review) =>
  (await from.data("read stats", { group_by: by })).groups.flatMap(({ key, count }) => (key ? `${key} ${count}` : []));

/** The authors in the network that is built with a thesaurus of these rules, each with its number of papers. */
async function listAuthors(...rules) {
  const thesaurus = review.put("names.txt", ["label\treplace by", ...rules.map((rule) => rule.join("\t"))].join("\n"));
  await review.data("build", { kind: ["author_collab"], thesaurus });
  const nodes = review.read("networks/author_collab/network.graphml").split("<node ").slice(1);
  const read = (node, key) => new RegExp(`key="(?:\\w+_)?${key}">([^<]*)`).exec(node)[1];
  return nodes.map((node) => `${read(node, "label")} ${read(node, "occurrences")}`).sort();
}

test("the forms of a name are one author, in counts and in networks", async () => {
  const expected = ["Dask, Mira 2", "Orlu, P. 3", "Sool, Rein 1", "Velm, Tom 2"];
  expect((await count("author")).sort()).toEqual(expected);
  expect(await listAuthors()).toEqual(expected);
});

test.each([
  [
    "renames a whole author",
    [["Orlu, P.", "P. N. Orlu"]],
    ["Dask, Mira 2", "P. N. Orlu 3", "Sool, Rein 1", "Velm, Tom 2"],
  ],
  ["joins two authors", [["Sool, Rein", "Orlu, Petra"]], ["Dask, Mira 2", "Orlu, Petra 4", "Velm, Tom 2"]],
  ["drops an author", [["Dask, Mira", ""]], ["Orlu, P. 3", "Sool, Rein 1", "Velm, Tom 2"]],
  [
    "sets a spelling apart",
    [["Orlu, P.", "Orlu, P."]],
    ["Dask, Mira 2", "Orlu, P. 2", "Orlu, Petra 1", "Sool, Rein 1", "Velm, Tom 2"],
  ],
  [
    "separates namesakes by paper",
    [["Velm, Tom @ 10.5555/3", "Velm, Tom (Lund)"]],
    ["Dask, Mira 2", "Orlu, P. 3", "Sool, Rein 1", "Velm, Tom (Lund) 1", "Velm, Tom 1"],
  ],
])("a thesaurus %s", async (_, rules, expected) => expect(await listAuthors(...rules)).toEqual(expected));

test("abbreviations are one institution, namesakes abroad are two, and a department only gives its country", async () => {
  expect(await count("institution")).toEqual([
    "Natl Univ Aldor 3",
    "Northeastern University 1",
    "Northeastern University 1",
  ]);
  expect(await count("country")).toEqual(["NO 3", "CN 1", "KR 1", "US 1"]);
});

test("OpenAlex's ids are joined by co-authors and ROR ids, and take in the names that have none", async () => {
  const by = (id, name, institution) => ({
    author: { id: `https://openalex.org/${id}`, display_name: name },
    institutions: [institution],
  });
  const ror = "https://ror.org/05f950310";
  const old = { id: "https://openalex.org/I1", display_name: "National University of Aldor", ror, country_code: "NO" };
  const renamed = { id: "https://openalex.org/I2", display_name: "Aldor Tech", ror, country_code: "NO" };
  const mixed = await quickReview();
  await mixed.seed([
    work(1, { authorships: [by("A1", "Petra Orlu", old), by("A3", "Mira Dask", old)] }),
    work(2, { authorships: [by("A2", "Petra Orlu", renamed), by("A3", "Mira Dask", renamed)] }),
  ]);
  await mixed.seed(RIS, "bogs.ris");
  expect((await count("author", mixed)).slice(0, 2)).toEqual(["Petra Orlu 5", "Mira Dask 4"]);
  expect((await count("institution", mixed))[0]).toEqual(expect.stringMatching(/ Aldor 5$/));
});

test("a name that the library shows to be common needs a shared co-author or institution", async () => {
  const others = [
    ...["Ana", "Bo", "Cy", "Dag", "Eli"].map((given) => `Orlu, ${given}`),
    ...["Aho", "Berg", "Cole", "Dahl"].map((family) => `${family}, Petra`),
  ];
  const records = [
    [["Orlu, Petra", "Dask, Mira"], "Univ Aldor, Oslo, Norway"],
    [["Orlu, Petra", "Velm, Tom"], "University of Aldor, Oslo, Norway"],
    [["Orlu, Petra", "Sool, Rein"], "Univ Brenn, Lund, Sweden"],
    [others, "Univ Corve, Turku, Finland"],
  ];
  const namesakes = await quickReview();
  await namesakes.seed(
    records
      .map(
        ([authors, address], at) =>
          `TY  - JOUR\nTI  - Fen ${at}\nDO  - 10.5555/${at}\n${authors.map((name) => `AU  - ${name}\n`).join("")}AD  - ${address}\nER  - \n`,
      )
      .join(""),
    "fens.ris",
  );
  expect((await count("author", namesakes)).filter((row) => row.startsWith("Orlu, Petra"))).toEqual([
    "Orlu, Petra 2",
    "Orlu, Petra 1",
  ]);
});
