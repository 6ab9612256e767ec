import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect } from "vitest";
import { run } from "../../dist/library.cjs";
import { CLEAN_ENV } from "./binary.js";
import { scratch } from "./folders.js";
import { Review } from "./review.js";
import { jsonLines } from "./works.js";

/** A Review that can also run commands in this process, through the built library, which is faster than spawning. */
class QuickReview extends Review {
  call(command, input) {
    return run(command, input, { cwd: this.root, env: { ...CLEAN_ENV, ...this.env } });
  }

  /** The `data` of a call that must succeed. */
  async data(command, input) {
    const { data, error } = await this.call(command, input);
    expect(error, `${command} ${JSON.stringify(input)}`).toBeNull();
    return data;
  }

  async counts() {
    return (await this.data("status")).counts_by_status;
  }

  /** A paper's decisions, oldest first. */
  async decisions(id) {
    return (await this.data("read show", { id })).provenance.filter((event) => event.decided_at !== null);
  }

  /** The rows of a fresh screening sheet, as an independent parser reads them. */
  async dump(input) {
    return parse(readFileSync((await this.data("curate dump", input)).csv_path), { bom: true, columns: true });
  }

  apply(content, input) {
    return this.data("curate apply", { csv: this.put("sheet.csv", content), ...input });
  }
}

/** A new workspace, seeded with `works` if there are any. */
export async function quickReview(works) {
  const review = new QuickReview(scratch());
  await review.data("init");
  if (works) {
    await review.data("seed", { from_file: [review.put("works.jsonl", jsonLines(works))] });
  }
  return review;
}
