/** The steps of the review cycle. `FORAGED` means that citation chaining has run. */
export const STATES = ["SEEDED", "FORAGED", "FILTERED", "BUILT", "MONITORED"] as const;
export type State = (typeof STATES)[number];

/** A review's current state and round. The state is used to suggest the next command, and never blocks one. */
export type Cycle = { state: State | null; round: number };

/** Moves the review to `state`. Each `seed` command starts a new round. */
export const enterState = (cycle: Cycle, state: State): Cycle => ({
  state,
  round: state === "SEEDED" ? cycle.round + 1 : cycle.round,
});

type NextSteps = { action: "seed" | "chain" | "build" | "read"; transitions: string[] };

const ALWAYS_AVAILABLE = ["snapshot", "inspect", "validate"];
const NEXT_STEPS: Record<State, NextSteps> = {
  SEEDED: { action: "chain", transitions: ["chain", "filter", "build", ...ALWAYS_AVAILABLE, "reseed"] },
  FORAGED: { action: "build", transitions: ["filter", "build", "chain", ...ALWAYS_AVAILABLE, "reseed"] },
  FILTERED: { action: "build", transitions: ["build", "filter", "chain", ...ALWAYS_AVAILABLE, "reseed"] },
  BUILT: {
    action: "read",
    transitions: ["monitor", "export", "build", "filter", "chain", ...ALWAYS_AVAILABLE, "reseed"],
  },
  MONITORED: {
    action: "chain",
    transitions: ["monitor", "reseed", "build", "filter", "chain", "export", ...ALWAYS_AVAILABLE],
  },
};

/** The recommended next command in a state, and all the transitions that `status` lists for it. */
export const getNextSteps = (state: State | null): NextSteps =>
  state === null ? { action: "seed", transitions: ["seed"] } : NEXT_STEPS[state];
