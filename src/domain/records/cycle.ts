export const STATES = ["SEEDED", "FORAGED", "FILTERED", "BUILT", "MONITORED"] as const;
export type State = (typeof STATES)[number];

/** Where a review stands. The state advises; it never refuses a command. */
export type Cycle = { state: State | null; round: number };

/** Each seed opens a round. */
export const enter = (cycle: Cycle, state: State): Cycle => ({
  state,
  round: state === "SEEDED" ? cycle.round + 1 : cycle.round,
});

type Outlook = { action: "seed" | "chain" | "build" | "read"; transitions: string[] };

const ALWAYS = ["snapshot", "inspect", "validate"];
const OUTLOOKS: Record<State, Outlook> = {
  SEEDED: { action: "chain", transitions: ["chain", "filter", "build", ...ALWAYS, "reseed"] },
  FORAGED: { action: "build", transitions: ["filter", "build", "chain", ...ALWAYS, "reseed"] },
  FILTERED: { action: "build", transitions: ["build", "filter", "chain", ...ALWAYS, "reseed"] },
  BUILT: { action: "read", transitions: ["monitor", "export", "build", "filter", "chain", ...ALWAYS, "reseed"] },
  MONITORED: { action: "chain", transitions: ["monitor", "reseed", "build", "filter", "chain", "export", ...ALWAYS] },
};

export const outlook = (state: State | null): Outlook =>
  state === null ? { action: "seed", transitions: ["seed"] } : OUTLOOKS[state];
