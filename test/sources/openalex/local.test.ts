import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { parseEquation } from "../../../src/domain/query/search/parse.js";
import { openLocal } from "../../../src/sources/openalex/local.js";
import { scratch } from "../../support/folders.js";
import { jsonLines, range, work } from "../../support/works.js";
import { catchFailure, createContext, listIds } from "./open.js";

const works = range(1, 30).map((n) => work(n, { cited_by_count: n, year: 1990 + n, cites: n > 20 ? [1] : [] }));
const snapshot = scratch({
  "works/updated_date=2026-01-01/part_0000.gz": gzipSync(jsonLines(works.slice(0, 25))),
  "works/more.jsonl": `${jsonLines(works.slice(20))}{"id": "https://openalex.org/W31", "tit\n`,
  "works/manifest.json": "{\n}",
  "works/deleted_ids.csv.gz": gzipSync("work_id,deleted_date\n"),
});

test("a folder is searched whole, a repeated work counts once, and a broken line is reported", async () => {
  const context = createContext();
  const { works: found, ...rest } = await openLocal(snapshot, context).search(parseEquation("fen"), 3);
  expect([listIds(found), rest]).toEqual([["W30", "W29", "W28"], { total: 30, exact: true }]);
  expect(context.warnings).toEqual([expect.stringMatching(/Skipped 1 line .*more\.jsonl, line 11/)]);
});

test("look-ups and citers", async () => {
  const index = openLocal(snapshot, createContext());
  const names = [
    { kind: "doi", value: "10.5555/w7" },
    { kind: "openalex", value: "W8" },
    { kind: "pmid", value: "9" },
  ];
  const { found, notFound } = await index.lookUp(names);
  expect([listIds([...found.values()]).sort(), notFound]).toEqual([["W7", "W8"], ["9"]]);
  const { byWork } = await index.citers([{ id: "W1" }], { most: 2, since: "2018-01-01" });
  expect(byWork.get("W1")).toMatchObject({ works: [{ openalex: "W30" }, { openalex: "W29" }], truncated: true });
});

test("a source with no works is refused", async () => {
  const folder = scratch({ "notes.jsonl": "moss\n" });
  expect(() => openLocal(join(folder, "absent"), createContext())).toThrow(/does not exist/);
  const error = await catchFailure(openLocal(folder, createContext()).search(parseEquation("fen"), 1));
  expect(error).toMatchObject({ code: "DATA_ERROR", message: expect.stringContaining("no OpenAlex works") });
});
