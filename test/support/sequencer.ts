import { BaseSequencer } from "vitest/node";

/** Slowest first. Without timings of an earlier run, vitest goes by a file's size, and these take long for theirs. */
const SLOW = [/(histories|pipeline|import-order|walk-throughs)\.test/, /test\/(corpora|formats)\//, /test\/e2e\//];

const rank = ({ moduleId }) => [...SLOW, /./].findIndex((pattern) => pattern.test(moduleId));

/** Leaves the quick files for last, so that no core is idle while one slow file finishes. */
export class SlowFirstSequencer extends BaseSequencer {
  async sort(files) {
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}
