import { compareRecords, type FieldAgreement, type NormalizedRecord } from "./field-agreement.js";
import { DECISIVE_FIELDS, RULES, type Rule } from "./rules.js";
import { findSuspectReason } from "./suspect.js";

export type MatchResult = {
  /** A field that the rule excuses counts as unknown. */
  agreement: FieldAgreement;
  /** The first rule that the pair meets. Absent if the records do not match. */
  rule?: Rule;
  /** Why the user should check the pair. Set when the records may be duplicates but meet no rule. */
  suspectReason?: string;
};

/** Decides whether two records describe the same work, and by which rule. Swapping them gives the same result. */
export function matchRecords(a: NormalizedRecord, b: NormalizedRecord): MatchResult {
  const pair = compareRecords(a, b);
  const { agreement } = pair;
  const areApart = DECISIVE_FIELDS.some((field) => agreement[field] === false);
  const rule = areApart ? undefined : RULES.find(({ applies }) => applies(pair));
  if (!rule) return { agreement, suspectReason: findSuspectReason(pair) };
  return { rule, agreement: rule.excuses ? { ...agreement, [rule.excuses]: undefined } : agreement };
}
