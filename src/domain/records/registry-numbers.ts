import { distinct } from "../common/collections.js";

/** The numbers of ClinicalTrials.gov, of the primary registers in WHO's network, and of PROSPERO. */
export const NUMBER_FORMS = [
  String.raw`NCT ?\d{8}`,
  String.raw`ISRCTN ?\d{8}`,
  String.raw`ACTRN ?\d{14}`,
  String.raw`ChiCTR-?(?:[A-Z]{2,4}-)?\d{8,10}`,
  String.raw`CTRI/\d{4}/\d{2,3}/\d{6}`,
  String.raw`DRKS ?\d{8}`,
  String.raw`IRCT ?\d{11,18}N\d{1,3}`,
  String.raw`UMIN ?\d{9}`,
  String.raw`jRCT[a-z\d]\d{9}`,
  String.raw`JapicCTI-\d{6}`,
  String.raw`KCT\d{7}`,
  String.raw`NTR ?\d{3,4}`,
  String.raw`NL-OMON\d{5}`,
  String.raw`PACTR ?\d{15,16}`,
  String.raw`RBR-[a-z\d]{6,8}`,
  String.raw`RPCEC\d{8}`,
  String.raw`SLCTR/\d{4}/\d{3}`,
  String.raw`TCTR ?\d{11}`,
  String.raw`LBCTR\d{10}`,
  String.raw`ITMCTR\d{10}`,
  String.raw`CRD ?42\d{9,10}`,
  String.raw`(?:EUCTR|EudraCT|CTIS)[ a-zA-Z.:,(#]{0,16}20\d\d-\d{6}-\d\d`,
];
const REGISTRY_NUMBER = new RegExp(String.raw`\b(?:${NUMBER_FORMS.join("|")})(?!\d)`, "g");

/** The EU's register lists a trial once for each country, and papers cite it as EudraCT. All give one number here. */
const normalize = (found: string): string => found.replace(/^(?:EUCTR|EudraCT|CTIS)\D*/, "EUCTR").replace(" ", "");

/** Finds trial and review registrations in any text. */
export const findRegistryNumbers = (text: string): string[] =>
  distinct((text.match(REGISTRY_NUMBER) ?? []).map(normalize));

/**
 * Cochrane CENTRAL gives a trial's number as its author, and reference managers then change its case or drop digits.
 */
const NUMBER_AS_NAME =
  /^(?:NCT|ISRCTN|ACTRN|ChiCTR|CTRI|CTIS|DRKS|IRCT|EUCTR|JPRN|UMIN|jRCTs?|KCT|NTR|PACTR|RBR|RPCEC|SLCTR|TCTR|LBCTR|ITMCTR)(?:$|[/,-]| ?\d)|^(?:NL|NL-OMON|PER-|CRD)\d/i;

export const isRegistryNumber = (name: string): boolean => NUMBER_AS_NAME.test(name);
