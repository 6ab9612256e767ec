// Finds the registry numbers by which reports may belong to one study. A person checks each suggestion, so this
// accepts looser spellings than an import does: any letter case, and punctuation after the prefix.
import { distinct } from "../common/collections.js";
import { NUMBER_FORMS } from "../records/registry-numbers.js";

/** To be matched without regard to case. JavaScript and DuckDB both accept it. */
export const REGISTRATION_PATTERN = `\\b(?:${NUMBER_FORMS.map((form) => form.replace(" ?", "[ :#-]{0,3}")).join("|")})\\b`;

const normalize = (number: string): string =>
  number
    .trim()
    .toUpperCase()
    .replace(/^(?:EUCTR|EUDRACT|CTIS)\D*/, "EUCTR")
    .replace(/^([A-Z]+)[ :#-]+(?=\d+(?:N\d+)?$)/, "$1");

/** A report's registry numbers, each in one spelling: those that its sources list, and those in its `text`. */
export const listRegistrations = (listed: readonly string[], text: string): string[] =>
  distinct([...listed, ...(text.match(new RegExp(REGISTRATION_PATTERN, "gi")) ?? [])].map(normalize));
