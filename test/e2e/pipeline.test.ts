import { beforeAll, expect, test } from "vitest";
import { publishedSchema } from "../support/contract.js";
import { scratch } from "../support/folders.js";
import { startOpenAlex } from "../support/openalex-server.js";
import { newReview, Review } from "../support/review.js";
import { copyReview, hashFiles } from "../support/tamper.js";
import { work } from "../support/works.js";

const WORKS = [1, 2, 3, 4, 5, 6, 7].map((number) =>
  work(number, { cites: [7, 8, 9], authors: [1, number + 1], year: 2010 + number }),
);

/** A real call of every command. `PROPOSAL` is replaced by the id of the pending proposal. */
const CALLS = [
  "init inner",
  "seed --equation fen --max-credits 50",
  "seed --equation fen --count",
  "seed --from-file works.jsonl",
  "seed --ids W7",
  "seed --resolve",
  "chain",
  "chain --since 2015-01-01",
  "curate protocol protocol.yaml",
  "curate accept --ids W1 --by ana",
  "curate reject --ids W1 --propose",
  "curate maybe --ids W1",
  "curate stop --recall 0.1 --by ana",
  "curate reset --ids W1",
  "curate dump",
  "curate apply sheet.csv",
  "curate filter --year-gte 2013",
  "curate approve --proposal PROPOSAL --by ana",
  "curate deny --proposal PROPOSAL --by ana",
  "curate merge --ids W1 W2",
  "curate split --ids W5",
  "curate link --ids W1 W2",
  "curate unlink --ids W1",
  "curate tag --ids W1 --add pilot",
  "curate set --ids W1 --field year=1999",
  "build",
  "read list",
  "read show --id W1",
  "read related --ids W1",
  "read stats",
  "read analysis overview",
  "read top",
  "read clusters",
  "read order",
  "read duplicates",
  "read protocol",
  "read studies",
  "read progress",
  "read conflicts",
  "read proposals",
  "read log",
  "read prisma",
  "export --format csv",
  "export --format prisma",
  "snapshot create",
  "snapshot list",
  "snapshot diff early",
  "snapshot restore --snapshot early",
  "status",
  "validate",
  "skill add --project",
  "skill providers",
  "skill serve",
  "schema",
  "schema plan -- status",
];

const fixture = {};
beforeAll(async () => {
  fixture.server = await startOpenAlex({ works: WORKS });
  const review = await newReview({ works: WORKS.slice(0, 6), env: fixture.server.env });
  await review.ok("snapshot", "create", "--name", "early");
  await review.ok("curate", "merge", "--ids", "W5", "W6");
  fixture.proposal = (await review.ok("curate", "accept", "--ids", "W3", "--propose")).proposal.id;
  await review.ok("curate", "accept", "--ids", "W2");
  await review.ok("build");
  review.put("sheet.csv", "doi,decision\n10.5555/w4,include\n");
  review.put("protocol.yaml", "screeners: {screening: 2}");
  fixture.review = review;
  return () => fixture.server.close();
});

const planOf = (review, args) => review.ok("schema", "plan", "--", ...args);
const presences = ({ steps }) => Object.fromEntries(steps.map(({ step, presence }) => [step, presence]));

/** Runs the call with the step log on, and checks the steps against its plan. Returns the plan and the call's output. */
async function traced(review, args) {
  const logging = review.with({ env: { B2G_LOG: "debug" } });
  const plan = await planOf(logging, args);
  const { code, stdout, stderr } = await logging.text("--json", ...args);
  expect(code, stdout).toBe(0);
  const ran = stderr.split("\n").flatMap((line) => (line && JSON.parse(line).step) || []);
  expect(ran).toEqual(
    plan.steps.filter(({ presence }) => ["active", "conditional"].includes(presence)).map(({ step }) => step),
  );
  return { plan, stdout };
}

test("the table covers every command", async () => {
  const uncovered = (await publishedSchema()).commands.filter(
    ({ name }) => !CALLS.some((call) => `${call} `.startsWith(`${name} `)),
  );
  // This one runs until it is stopped, so the screening page's own tests cover it.
  expect(uncovered.map(({ name }) => name)).toEqual(["curate serve"]);
});

test.each(CALLS)("%s does what its plan says, and its preview touches nothing", async (call) => {
  const args = call.replace("PROPOSAL", fixture.proposal).split(" ");
  const review = copyReview(fixture.review);
  const { usage } = fixture.server;
  const [bytes, requests] = [hashFiles(review.root), usage.requests];
  const planned = presences(await planOf(review, args));

  if (planned.preview === "skipped") {
    const { plan, stdout } = await traced(review, [...args, "--preview"]);
    expect(JSON.parse(stdout).data.preview).toBe(true);
    expect(plan.audit.records).toEqual([]);
    expect((await review.ok(...args, "--dry-run")).preview).toBe(true);
    expect([hashFiles(review.root), usage.requests]).toEqual([bytes, requests]);
  }

  const before = await review.ok("read", "log");
  const { plan } = await traced(review, args);
  const after = await review.ok("read", "log");
  if (planned.preview === "dormant") expect(hashFiles(review.root)).toEqual(bytes);
  if (planned.fetch !== "conditional") expect(usage.requests).toBe(requests);
  if (args[0] === "init") return;
  expect(after.count - before.count).toBe(planned.audit === "active" ? 1 : 0);
  if (planned.audit === "active") expect(after.runs.at(-1)).toMatchObject({ command: plan.command, actor: plan.actor });
  const cycle = ({ runs }) => [runs.at(-1).state, runs.at(-1).round];
  if (["dormant", "skipped"].includes(planned.transition)) expect(cycle(after)).toEqual(cycle(before));
});

test("a plan needs no workspace, marks each step by the rules, and invents no actor", async () => {
  const nowhere = new Review(scratch());
  const of = async (line) => presences(await planOf(nowhere, line.split(" ")));
  expect(await of("build")).toMatchObject({ transition: "active", fetch: "dormant", log: "skipped" });
  expect(await of("chain")).toMatchObject({ fetch: "conditional", budget: "skipped" });
  expect(await of("b2g chain --max-credits 5")).toMatchObject({ budget: "active" });
  expect(await of("curate accept --ids W1")).toMatchObject({ transition: "dormant", audit: "active" });
  expect(await of("status")).toMatchObject({ fetch: "dormant", lock: "dormant", audit: "dormant" });
  expect(await planOf(nowhere, ["curate", "accept", "--ids", "W1"])).toMatchObject({
    actor: null,
    audit: { omits: expect.arrayContaining(["reads"]) },
  });
  expect((await nowhere.fails(1, "schema", "plan", "--", "biuld")).message).toContain("Did you mean build?");
  expect(hashFiles(nowhere.root)).toEqual({});
});
