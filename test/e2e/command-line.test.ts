import { mkdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { publishedSchema } from "../support/contract.js";
import { scratch } from "../support/folders.js";
import { newReview, Review } from "../support/review.js";
import { work } from "../support/works.js";

const nowhere = new Review(scratch());

describe("the command line", () => {
  test("has twelve top-level commands", async () => {
    const verbs = new Set((await publishedSchema()).commands.map(({ name }) => name.split(" ")[0]));
    expect([...verbs].join(" ")).toBe("init seed chain curate build read export snapshot status validate skill schema");
  });

  test("help names the key, and a group without a subcommand prints its help", async () => {
    expect((await nowhere.text("--help")).stdout).toContain("OPENALEX_API_KEY");
    expect(await nowhere.text("read")).toMatchObject({ code: 0, stdout: expect.stringMatching(/list .*\n {2}show /) });
    expect((await nowhere.text("--version")).stdout).toMatch(/^b2g, version \d+\.\d+\.\d+\n$/);
  });

  test("help is an envelope too, in JSON mode", async () => {
    expect((await nowhere.ok("read", "show", "--help")).help).toContain("b2g read show --id");
  });

  test.each(["1", "true", "YES"])("B2G_JSON=%s has the effect of --json", async (value) => {
    const { stdout } = await nowhere.with({ env: { B2G_JSON: value } }).text("status");
    expect(JSON.parse(stdout)).toMatchObject({ ok: false, command: "status", exit_code: 1 });
  });
});

describe("a usage error exits 1 and says how to fix it", () => {
  test.each([
    [["stauts"], /Did you mean status\? Valid commands: init, seed/, "b2g status --help"],
    [["reed", "list"], /Did you mean read\?/, "b2g read list --help"],
    [["read", "lsit"], /Did you mean list\?/, "b2g read list --help"],
    [["read", "list", "--limt", "3"], /Did you mean --limit\? Valid flags: --query/, "b2g read list --help"],
    [["read", "list", "--status", "acepted"], /Did you mean accepted\? Valid choices: candidate, accepted, rejected/],
    [["read", "list", "--fields", "id,titel"], /"titel". Did you mean title\?/],
    [["read", "list", "--limit", "many"], /a whole number or all/],
    [["read", "list", "--offset", "-1"], /at least 0/],
    [["read", "list", "--year"], /--year <YEAR> needs a value/],
    [["curate", "reject", "--ids", "W1", "--by", "--propose"], /--by <NAME> needs a value, and --propose is a flag/],
    [["seed", "--equation", "--dry-run"], /--equation <TEXT> needs a value/],
    [["status", "--workspace", "--json"], /--workspace <DIR> needs a value/],
    [["init", "--workspace", ""], /--workspace <DIR> needs a value/],
    [["read", "list", "--year", "2001", "--year", "2002"], /given twice/],
    [["read", "list", "--seeds", "--candidates"], /exclude each other/],
    [["read", "show"], /--id is required/],
    [["read", "show", "W1"], /needs its flag before it/],
    [["accept", "--ids", "W1"], /use b2g curate accept/, "b2g curate accept --help"],
    [["monitor"], /use b2g chain --since/],
    [["enrich"], /use b2g seed --resolve/],
    [["inspect"], /use b2g read show/],
    [["status", "--api-key=hush"], /^(?!.*hush).*OPENALEX_API_KEY/],
  ])("%j", async (args, message, fix = expect.stringMatching(/--help$/)) => {
    expect(await nowhere.fails(1, ...args)).toMatchObject({
      code: "USAGE_ERROR",
      message: expect.stringMatching(message),
      fix_command: fix,
    });
  });

  test("a value that looks like a flag goes after an equals sign", async () => {
    expect((await nowhere.ok("schema", "plan", "--", "curate", "reset", "--ids", "W1", "--by=--ana")).actor).toBe(
      "--ana",
    );
  });

  test("without --json the error goes to standard error", async () => {
    expect(await nowhere.text("stauts")).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringMatching(/^Error: .*\nTry: b2g/),
    });
  });
});

describe("the workspace", () => {
  test("comes from the flag, else the environment, else the nearest parent folder", async () => {
    const [a, b] = [await newReview(), await newReview()];
    const inside = new Review(a.path("deep", "down"));
    mkdirSync(inside.root, { recursive: true });
    const found = await inside.b2g("status");
    expect(found.data.workspace).toEqual({ root: a.root, source: "cwd" });
    expect(found.warnings).toHaveLength(1);
    expect((await inside.text("status")).stderr).toContain(a.root);
    expect((await a.text("status")).stderr).toBe("");

    const named = inside.with({ env: { B2G_WORKSPACE: b.root } });
    expect(await named.b2g("status")).toMatchObject({
      warnings: [],
      data: { workspace: { root: b.root, source: "env" } },
    });
    for (const args of [
      ["--workspace", a.root, "read", "list"],
      ["read", `--workspace=${a.root}`, "list"],
      ["read", "list", "--workspace", "../.."],
    ]) {
      expect((await named.ok(...args)).workspace).toEqual({ root: a.root, source: "flag" });
    }
  });

  test("is named in a failure's data and in its fix command", async () => {
    const review = await newReview();
    const { data, error } = await nowhere.b2g("read", "show", "--id", "W1", "--workspace", review.root);
    expect(data.workspace.root).toBe(review.root);
    expect(error.fix_command).toContain(`--workspace '${review.root}'`);
  });

  test("made with --example has the example's search as its next command, in both init and status", async () => {
    const review = new Review(scratch());
    const { next_command } = await review.ok("init", "--example");
    expect(next_command).toContain("b2g seed --equation");
    expect(await review.ok("status")).toMatchObject({ next_command });
  });

  test("must exist, and is made once", async () => {
    const empty = new Review(scratch());
    expect((await empty.fails(1, "status")).fix_command).toBe("b2g init");
    expect((await empty.fails(1, "status", "--workspace", "typo")).message).toContain(empty.path("typo"));
    expect((await empty.ok("init", "a/b", "--name", "Fens")).manifest).toMatchObject({
      name: "Fens",
      schema_version: "1",
    });
    expect((await empty.ok("init", "--workspace", "c")).workspace_dir).toBe(empty.path("c"));
    expect((await empty.fails(1, "init", "a/b")).message).toContain("already a workspace");
  });
});

describe("output", () => {
  test("control characters never reach the terminal", async () => {
    const review = await newReview({ works: [work(1, { title: "Peat\u001b[2J \u202ebog" })] });
    await review.ok("curate", "reject", "--ids", "W1", "--reason", "red\u001b[31m\u009b", "--by", "a\u0007\nb");
    for (const args of [
      ["read", "list"],
      ["read", "show", "--id", "W1"],
      ["read", "log"],
      ["read", "show", "--id", "\u001b[2J"],
    ]) {
      const { stdout, stderr } = await review.text(...args);
      expect((stdout + stderr).replaceAll("\n", "")).toMatch(/^[^\p{Cc}\u202e]+$/u);
    }
  });

  test("a closed pipe is not an error", async () => {
    const review = await newReview({ works: [work(1)] });
    const { child, done } = review.start("read", "list");
    child.stdout.destroy();
    expect(await done).toMatchObject({ code: 0, stderr: "" });
  });

  test("--ids - reads standard input", async () => {
    const review = await newReview({ works: [work(1), work(2), work(3)] });
    const data = await review
      .with({ stdin: "W1\r\n\r\nhttps://doi.org/10.5555/W3\n" })
      .ok("curate", "accept", "--ids", "-");
    expect(data.accepted_count).toBe(2);
  });
});
