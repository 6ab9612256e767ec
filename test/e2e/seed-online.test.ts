import { readdirSync, readFileSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { scratch } from "../support/folders.js";
import { faults, startOpenAlex } from "../support/openalex-server.js";
import { newReview, Review } from "../support/review.js";
import { jsonLines, range, work } from "../support/works.js";

const fens = range(1, 250).map((n) => work(n, { cited_by_count: 1000 - n, year: 2000 + (n % 20) }));

async function online(works = fens, options = {}) {
  const server = await startOpenAlex({ works, ...options });
  return { server, review: await newReview({ env: server.env }) };
}

describe("searching", () => {
  test("a count, a capped search and the whole search pay for each page once", async () => {
    const { server, review } = await online();
    const count = await review.ok("seed", "--equation", "fen", "--count");
    expect(count).toMatchObject({ total_matches: 250, sample: { length: 10 }, estimated_credits: 30 });
    expect(await review.ok("status")).toMatchObject({ loop_state: null, total_papers: 0, unfinished_runs: [] });

    const capped = await review.b2g("seed", "--equation", "fen");
    expect(capped.data).toMatchObject({
      papers_added: 200,
      total_matches: 250,
      truncated: true,
      round: 1,
      reseeded: false,
    });
    expect(capped.warnings.join()).toContain("--max-results all");
    const whole = await review.ok("seed", "--equation", "fen", "--max-results", "all");
    expect(whole).toMatchObject({ papers_added: 50, duplicates: 200, truncated: false, round: 2, reseeded: true });
    const usage = { requests: 1, retries: 0, reused: 2, credits: { value: 10, quality: "reported" } };
    expect(whole.usage).toEqual({ ...usage, by_index: { openalex: usage } });
    expect(server.usage.credits).toBe(30);

    const { records, provenance } = await review.ok("read", "show", "--id", "W230");
    expect([records, provenance]).toMatchObject([
      [{ source: "fen", index: 230 }],
      [{ source: "openalex", search: "fen" }],
    ]);
  });

  test("a spec file, flags and local works find the same papers", async () => {
    const { review } = await online();
    review.put("search.yaml", "equation:\n  query: fen\n  exclude: [study 19]\n  min_year: 2019\n  max_results: all\n");
    const bySpec = await review.b2g("seed", "--spec", "search.yaml", "--max-year", "2001");
    expect([bySpec.data.papers_added, bySpec.warnings.join()]).toEqual([
      11,
      expect.stringContaining("ignored: --max-year"),
    ]);

    const flags = ["seed", "--equation", "fen", "--exclude", "study 19", "--min-year", "2019"];
    expect(await review.ok(...flags)).toMatchObject({
      executed_query: bySpec.data.executed_query,
      usage: { requests: 0 },
    });
    const local = await review.ok(...flags, "--source", review.put("works.jsonl", jsonLines(fens)));
    expect(local).toMatchObject({ total_matches: 11, papers_added: 0, usage: { requests: 0, credits: { value: 0 } } });
    expect(local.translation_report.join()).toContain("local search");
  });

  test("when a spec file's limit cuts a search, the warning says to change the file", async () => {
    const { review } = await online();
    review.put("search.yaml", "equation:\n  query: fen\n  max_results: 5\n");
    const { warnings } = await review.b2g("seed", "--spec", "search.yaml");
    expect(warnings.join()).toContain("max_results: all in search.yaml");
  });

  test("the command that resumes a run keeps its credit limit, unless that is too low for any request", async () => {
    const { review } = await online();
    const resumed = async (limit) => {
      await review.fails(4, "seed", "--equation", "fen", "--max-credits", limit);
      return (await review.ok("status")).unfinished_runs.map((run) => run.resume_command);
    };
    expect(await resumed("0")).toEqual(["b2g seed --equation fen"]);
    expect(await resumed("10")).toEqual(["b2g seed --equation fen --max-credits 10"]);
    expect(await resumed("9")).toEqual(["b2g seed --equation fen"]);
  });

  test("a native filter is sent untouched, and what it leaves out is reported", async () => {
    const { server, review } = await online();
    const filter = "title.search:study 7,type:article";
    const data = await review.ok("seed", "--equation", filter, "--native", "--min-year", "2019");
    expect([data.papers_added, server.usage.urls[0].searchParams.get("filter")]).toEqual([1, filter]);
    expect(data.translation_report.join()).toContain("not applied");
  });

  test("a preview needs no workspace and no server, and writes nothing", async () => {
    const folder = new Review(scratch());
    expect(await folder.ok("seed", "--equation", "TI=(fen NEAR/2 moss)", "--preview")).toMatchObject({
      preview: true,
      executed_query: 'search.title="fen moss"~2 OR "moss fen"~2&include_pulled=true',
      estimated_credits: 20,
    });
    expect(readdirSync(folder.root)).toEqual([]);
  });

  test("bad input is refused before any request", async () => {
    const { server, review } = await online();
    review.put("typo.yaml", "equation:\n  query: fen\n  max_result: 5\n");
    const refusals = [
      [1, [], /--equation, --spec/],
      [1, ["--equation", "fen", "--ids", "W1"], /cannot go together/],
      [1, ["--from-bib", "a.bib", "--min-year", "2000"], /--min-year goes with/],
      [2, ["--equation", ""], /empty/],
      [2, ["--equation", "fen AND (moss"], /character 9/],
      [2, ["--spec", "typo.yaml"], /max_result/],
      [2, ["--ids", "W1", "Orlu 2014"], /"Orlu 2014"/],
      [2, ["--equation", "fen", "--source", "nowhere"], /does not exist/],
    ];
    for (const [code, flags, message] of refusals)
      expect((await review.fails(code, "seed", ...flags)).message).toMatch(message);
    expect(server.usage.requests).toBe(0);
  });
});

test("ids are read in any spelling and from standard input; missing ids are listed, long author lists completed", async () => {
  const works = [
    work(1, { doi: "https://doi.org/10.5555/a,b" }),
    work(2, { ids: { pmid: "https://pubmed.ncbi.nlm.nih.gov/77" }, authors: range(1, 120) }),
    work(9, { authors: range(1, 100) }),
  ];
  const { review } = await online(works, { merged: { W3: "W9" } });
  const piped = review.with({ stdin: "doi: 10.5555/A,B\npmid:77\nhttps://doi.org/10.5555/b\n" });
  const { data, warnings } = await piped.b2g("seed", "--ids", "-", "w3", "W9");
  expect(data).toMatchObject({ papers_added: 3, not_found: ["10.5555/b"], unchecked: 0 });
  expect(warnings.join()).toMatch(/may be cut at 100 names.*: W9\./);
  expect((await review.ok("read", "show", "--id", "W2")).authors).toHaveLength(120);
  expect(await review.ok("read", "show", "--id", "W3")).toMatchObject({ source_id: "W9", is_seed: true });
});

describe("resolving", () => {
  const works = [
    work(1, { cites: [11, 12, 13] }),
    work(2, { cites: [11, 12] }),
    ...[3, 11, 12, 13].map((n) => work(n, { authors: [n] })),
  ];
  const entry = (title, doi) => `@article{x, title={${title}}, year={2020}${doi ? `, doi={10.5555/${doi}}` : ""}}\n`;
  const bib = [
    entry("Fen study 1", "w1"),
    entry("Fen study 2", "w2"),
    entry("Glaciers and their quite unrelated retreat", "w3"),
    entry("Lost reed beds", "gone"),
    entry("Bog oak without a DOI"),
  ].join("");

  test("fetches references and labels, skips a work that does not match, and starts no new round", async () => {
    const { server, review } = await online(works);
    expect((await review.seed(bib, "refs.bib")).next_command).toBe("b2g seed --resolve");
    const { data, warnings } = await review.b2g("seed", "--resolve");
    expect(data).toMatchObject({ records_read: 0, papers_added: 0, total_papers: 5, round: 1, reseeded: false });
    expect(data.resolve).toMatchObject({
      resolved: 2,
      total_with_doi: 4,
      already_resolved: 0,
      not_found: ["10.5555/gone"],
      mismatched: ["10.5555/w3"],
      labelled: 2,
    });
    expect(warnings.join()).toMatch(/does not fit: 10\.5555\/w3 \("Glaciers/);
    expect(server.usage.credits).toBe(2);
    await review.ok("build", "--kind", "cocitation");
    expect(review.read("networks", "cocitation", "network.graphml")).toContain("Author11");

    expect((await review.ok("seed", "--resolve")).resolve).toMatchObject({
      resolved: 0,
      already_resolved: 2,
      labelled: 0,
    });
    expect((await review.ok("status")).loop_state).toBe("BUILT");
  });

  test.each([[true], [false]])(
    "a DOI and first author outweigh a title, unless two papers have that DOI (with the import: %s)",
    async (atOnce) => {
      const { review } = await online([work(1, { authors: [1] }), work(2)]);
      const file = review.put(
        "refs.bib",
        entry("Glaciers", "w1").replace("year", "author={Author1, Ada}, year") +
          entry("Fen study 2", "w2") +
          entry("Reed beds", "w2"),
      );
      if (!atOnce) await review.ok("seed", "--from-file", file);
      const { data, warnings } = await review.b2g("seed", "--resolve", ...(atOnce ? ["--from-file", file] : []));
      expect(data).toMatchObject({ total_papers: 3, resolve: { resolved: 2, mismatched: ["10.5555/w2"] } });
      expect(warnings.join()).toMatch(/does not fit: 10\.5555\/w2 \("Reed beds"\).*another title: 10\.5555\/w1/);
      expect((await review.ok("read", "show", "--id", "W1")).title).toBe("Fen study 1");
      await review.ok("validate");
    },
  );

  test("a preview says how many works it would look up", async () => {
    const { server, review } = await online(works);
    await review.seed(bib, "refs.bib");
    expect(await review.ok("seed", "--resolve", "--preview")).toMatchObject({ look_ups: 4 });
    expect((await review.text("seed", "--ids", "W1", "w1", "W2", "--preview")).stdout).toContain("look up 2 works");
    expect(server.usage.requests).toBe(0);
  });

  test("during an import gives the same library as after the import, and a failure imports nothing", async () => {
    const { server, review } = await online(works, { fault: faults.dailyBudget });
    const call = ["seed", "--from-file", review.put("refs.bib", bib), "--resolve"];
    await review.fails(4, ...call);
    expect((await review.ok("status")).total_papers).toBe(0);
    server.options.fault = undefined;
    expect(await review.ok(...call)).toMatchObject({ records_read: 5, papers_added: 5, resolve: { resolved: 2 } });

    const inSteps = await newReview({ env: server.env });
    await inSteps.seed(bib, "refs.bib");
    await inSteps.ok("seed", "--resolve");
    expect((await review.ok("status")).corpus_hash).toBe((await inSteps.ok("status")).corpus_hash);
  });
});

test.concurrent.each([
  ["RATE_LIMITED", faults.dailyBudget, [], { retryable: true, retry_after_s: 30000 }],
  ["RATE_LIMITED", () => faults.limited("requests_per_second", 0), [], { retryable: true, retry_after_s: 1 }],
  ["UPSTREAM_TIMEOUT", faults.apiSlow, [], { retryable: true }],
  ["UPSTREAM_TIMEOUT", faults.queryTimeout, [], { retryable: false }],
  ["QUERY_TOO_COMPLEX", faults.tooLong, [], { retryable: false }],
  ["AUTH_REQUIRED", faults.badKey, [], { retryable: false }],
  ["UPSTREAM_UNAVAILABLE", faults.html500, [], { retryable: true }],
  ["BUDGET_REACHED", undefined, ["--max-credits", "19"], { retryable: false }],
])("exit 4 with %s carries the usage (%#)", async (subcode, fault, flags, rest) => {
  const { server, review } = await online(fens, { fault: (n) => n > 1 && fault?.() });
  const { exit_code, error, data } = await review.b2g("seed", "--equation", "fen", ...flags);
  expect([exit_code, error]).toMatchObject([4, { code: "NETWORK_ERROR", subcode, ...rest }]);
  expect(data.usage).toMatchObject({ requests: server.usage.requests, credits: { value: 10 } });
});

test("the key is in no output, log or file, even when the server echoes it", async () => {
  const { server, review } = await online([]);
  const key = server.env.OPENALEX_API_KEY;
  const logged = review.with({ env: { B2G_LOG: "debug" } });
  server.options.works = [work(1, { title: `Fen ${key}`, cites: [2, 3] })];
  const outputs = [await logged.text("seed", "--equation", "fen")];
  server.options.fault = () => faults.badKey(key);
  outputs.push(await logged.text("chain"), await logged.text("chain", "--json"), await logged.text("status"));
  expect(outputs.map(({ code }) => code)).toEqual([0, 4, 4, 0]);
  expect(outputs[0].stderr).toContain('"msg":"request"');
  expect([...server.usage.keys]).toEqual([`Bearer ${key}`]);

  const files = readdirSync(review.root, { recursive: true }).map((name) => review.path(name));
  const contents = files.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path, "latin1"));
  expect([JSON.stringify(outputs), ...contents].filter((text) => text.includes(key))).toEqual([]);
});

test("past 100 missing ids, seed does not promise that repeating it will look up more", async () => {
  const { review } = await online([]);
  const { data, warnings } = await review.b2g("seed", "--ids", ...range(1, 102).map((n) => `W${n}`));
  expect(data).toMatchObject({ not_found: { length: 100 }, unchecked: 2 });
  expect(warnings.join()).toMatch(/W101, W102.*seed --ids checks/);
});
