import { defineConfig } from "vitest/config";
import { SlowFirstSequencer } from "./test/support/sequencer.js";

const slowMachines = { testTimeout: 300_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    globalSetup: "test/support/build.ts",
    maxWorkers: 2,
    sequence: { sequencer: SlowFirstSequencer },
    projects: [
      { test: { ...slowMachines, name: "core", include: ["test/**/*.test.ts"], exclude: ["test/corpora/**"] } },
      { test: { ...slowMachines, name: "corpora", include: ["test/corpora/**/*.test.ts"] } },
    ],
  },
});
