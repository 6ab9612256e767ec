import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "../support/folders.js";
import { Review } from "../support/review.js";
import { work } from "../support/works.js";

const KEPT_FORMATS = readdirSync(import.meta.dirname).flatMap((name) => name.match(/^format-(\d+)\.json$/)?.[1] ?? []);

describe.each(KEPT_FORMATS.map(Number))("a workspace of format %i", (format) => {
  const kept = join(import.meta.dirname, `format-${format}`);
  const answers = JSON.parse(readFileSync(`${kept}.json`, "utf8"));
  function unpacked() {
    const review = new Review(scratch());
    execFileSync("tar", ["-xzf", `${kept}.tar.gz`, "-C", review.root]);
    return review;
  }

  test("opens whole, and answers as it did", async () => {
    const review = unpacked();
    for (const [question, answer] of Object.entries(answers)) {
      expect(await review.ok(...question.split(" ")), question).toMatchObject(answer);
    }
    expect(await review.ok("validate")).toMatchObject({ valid: true });
  });

  test("can be worked on, and its snapshot restores", async () => {
    const review = unpacked();
    const pending = (await review.ok("read", "proposals")).proposals.find(({ settled_by }) => !settled_by);
    await review.ok("curate", "approve", "--proposal", pending.id, "--by", "ben");
    expect(await review.ok("seed", "--from-file", "moths.ris")).toMatchObject({ papers_added: 0 });
    expect(await review.seed([work(1)])).toMatchObject({ papers_added: 1 });
    expect((await review.ok("build")).networks_built).toBe(6);
    await review.ok("snapshot", "restore", "--snapshot", "early");
    expect((await review.ok("status")).counts_by_status).toEqual({ accepted: 5, candidate: 8 });
    await review.ok("validate");
  });
});
