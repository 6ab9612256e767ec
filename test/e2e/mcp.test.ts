import { expect, test, vi } from "vitest";
import { checkEnvelope, publishedSchema } from "../support/contract.js";
import { scratch } from "../support/folders.js";
import { mcpClient } from "../support/mcp.js";
import { faults, startOpenAlex } from "../support/openalex-server.js";
import { newReview, Review } from "../support/review.js";
import { work } from "../support/works.js";

const call = async (client, name, input = {}) => (await client.callTool({ name, arguments: input })).structuredContent;

test("every command but the servers is a tool, with hints from its effects", async () => {
  const { tools } = await (await mcpClient(new Review(scratch(), { B2G_JSON: "1" }))).listTools();
  const commands = (await publishedSchema()).commands.map(({ name }) => name.replace(" ", "_"));
  expect(tools.map(({ name }) => name)).toEqual(commands.filter((name) => !name.endsWith("_serve")));
  const hints = Object.fromEntries(tools.map(({ name, annotations }) => [name, annotations]));
  expect(hints.read_list).toMatchObject({ readOnlyHint: true, idempotentHint: true, openWorldHint: false });
  expect(hints.init).toMatchObject({ readOnlyHint: false, idempotentHint: false });
  expect(hints.skill_add.readOnlyHint).toBe(false);
  expect([hints.snapshot_restore.destructiveHint, hints.seed.destructiveHint]).toEqual([true, false]);
  expect(JSON.stringify(tools).length / tools.length).toBeLessThan(700);
});

test("a result too large for a context is cut, and says how to go on", async () => {
  const abstract = "Peat forms slowly. ".repeat(100);
  const review = await newReview({ works: Array.from({ length: 40 }, (_, at) => work(at + 1, { abstract })) });
  const client = await mcpClient(review);
  const { data } = await call(client, "read_list", { fields: ["abstract"] });
  expect(data).toMatchObject({ count: 40, truncated: true, next_offset: data.papers.length });
  expect((await call(client, "read_list", { fields: ["abstract"], max_bytes: "all" })).data.papers).toHaveLength(40);
  const schema = await call(client, "schema");
  expect(JSON.stringify(schema).length).toBeLessThanOrEqual(48_000);
  expect(schema.warnings.join()).toContain("brief");
});

test("a tool returns the envelope that the command line prints, and holds no lock afterwards", async () => {
  const review = (await newReview({ works: [work(1), work(2)] })).with({ env: { B2G_LOCK_TIMEOUT: "0" } });
  const client = await mcpClient(review);
  await call(client, "curate_accept", { ids: ["W1"], by: "agent" });
  await review.ok("curate", "reject", "--ids", "W2");
  const result = await client.callTool({ name: "read_list", arguments: { sort: "title" } });
  expect(result.structuredContent).toEqual(await review.b2g("read", "list", "--sort", "title"));
  expect(JSON.parse(result.content[0].text).data.papers.map((paper) => paper.curation_status)).toEqual([
    "accepted",
    "rejected",
  ]);
});

test("a wrong input returns an envelope that says how to fix it", async () => {
  const review = await newReview();
  const client = await mcpClient(new Review(scratch()), "--workspace", review.root);
  const result = await client.callTool({ name: "read_list", arguments: { limt: 3 } });
  expect(result.isError).toBe(true);
  expect(result.structuredContent.error).toMatchObject({
    code: "USAGE_ERROR",
    message: expect.stringContaining("Did you mean limit?"),
  });
  await checkEnvelope(result.structuredContent);
  expect((await call(client, "status")).data.workspace.root).toBe(review.root);
  expect((await call(client, "status", { workspace: "elsewhere" })).exit_code).toBe(1);
  expect((await call(client, "read_list", { workspace: null, query: null })).data.workspace.root).toBe(review.root);
});

test("twenty calls at once, beside the command line, lose no decision", async () => {
  const numbers = Array.from({ length: 14 }, (_, at) => at + 1);
  const review = await newReview({ works: numbers.map((number) => work(number)) });
  const client = await mcpClient(review);
  const envelopes = await Promise.all([
    ...numbers
      .slice(0, 10)
      .flatMap((number) => [call(client, "curate_accept", { ids: [`W${number}`] }), call(client, "status")]),
    ...numbers.slice(10).map((number) => review.b2g("curate", "accept", "--ids", `W${number}`)),
  ]);
  expect(envelopes.map(({ error }) => error)).toEqual(envelopes.map(() => null));
  expect((await review.ok("status")).counts_by_status).toEqual({ accepted: 14 });
});

test("a long call reports progress, and cancelling it leaves a run that resumes", async () => {
  const works = [work(1, { cites: [2] }), work(2)];
  const server = await startOpenAlex({ works, fault: faults.stall });
  const review = await newReview({ works: works.slice(0, 1), env: server.env });
  const client = await mcpClient(review);
  const cancel = new AbortController();
  const updates = [];
  const chaining = client.callTool(
    { name: "chain", arguments: {} },
    { signal: cancel.signal, onprogress: (update) => updates.push(update) },
  );
  await vi.waitUntil(() => updates.length > 0 && server.usage.requests > 0, { timeout: 60_000 });
  cancel.abort();
  await expect(chaining).rejects.toThrow();
  expect(updates[0]).toMatchObject({ progress: 1, message: expect.stringMatching(/\w+: \d/) });
  expect((await call(client, "status")).data).toMatchObject({
    total_papers: 1,
    unfinished_runs: [{ command: "chain" }],
  });

  server.options.fault = undefined;
  expect((await call(client, "chain")).data.new_candidates).toBe(1);
});
