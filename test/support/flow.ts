import { expect } from "vitest";

const sum = (...counts) => counts.reduce((total, count) => total + (count ?? 0), 0);

/** Asserts that each count of `read prisma` follows from the boxes above it, and that the totals match `status`. */
export function expectFlowToAddUp({ flow, searches, included_at }, { total_papers, counts_by_status }) {
  const { candidate = 0, accepted = 0, rejected = 0 } = counts_by_status;
  expect(Object.values(flow).filter((count) => count < 0)).toEqual([]);
  for (const box of ["database", "register"]) {
    const searched = searches.filter(({ counted_as }) => counted_as === box);
    expect(flow[`${box}_results`]).toBe(sum(...searched.map(({ records }) => records)));
  }
  const records = flow.database_results + flow.register_results;
  const others = flow.website_results + flow.organisation_results + flow.citations_results;
  expect(flow.records_screened).toBe(records - flow.duplicates - flow.excluded_automatic - flow.excluded_other);
  const passed = {
    dbr: flow.records_screened - flow.records_excluded - flow.records_pending,
    other: others - flow.other_excluded_automatic - flow.other_records_excluded - flow.other_records_pending,
  };
  for (const arm of ["dbr", "other"]) {
    const box = (name) => flow[`${arm}_${name}`];
    const assessed = passed[arm] - sum(box("notretrieved_reports"), box("pending"));
    expect(box("sought_reports") ?? passed[arm]).toBe(passed[arm]);
    expect(box("assessed")).toBe(included_at === "fulltext" ? assessed : null);
    expect(box("included")).toBe(assessed - sum(box("excluded")));
    expect(sum(...box("excluded_reasons").map(({ count }) => count))).toBe(sum(box("excluded")));
  }
  expect(flow.new_reports).toBe(flow.dbr_included + flow.other_included);

  expect(records - flow.duplicates + others).toBe(total_papers);
  const exits = Object.keys(flow).filter((key) => /excluded(_automatic)?$|notretrieved/.test(key));
  expect(sum(...exits.map((key) => flow[key]))).toBe(rejected);
  const pending = sum(flow.records_pending, flow.dbr_pending, flow.other_records_pending, flow.other_pending);
  expect(flow.new_reports + pending).toBe(accepted + candidate);
  if (included_at === "screening") expect(flow.new_reports).toBe(accepted);
  else expect(flow.new_reports).toBeLessThanOrEqual(accepted);
}
