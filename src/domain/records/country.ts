import english from "i18n-iso-countries/langs/en.json" with { type: "json" };
import { fold } from "../common/text.js";
import { isAmericanState } from "./american-states.js";

// Names that addresses use and the package lacks, including Web of Science's abbreviations. Each entry is an
// ISO 3166-1 alpha-2 code and its names. These take precedence: the package gives `Congo` to both CG and CD.
const ALIASES = `
  AE U Arab Emirates; AT Österreich; BA Bosnia & Herceg; BN Brunei; BQ Caribbean Netherlands; BR Brasil;
  CD Democratic Republic Congo, Dem Rep Congo, DR Congo; CF Cent Afr Republ; CG Congo, Rep Congo;
  CH Schweiz, Suisse; CI Cote Ivoire; CN Peoples R China, PR China, P.R. China, PRC; CV Cabo Verde;
  DE Deutschland, Fed Rep Ger, West Germany, Ger Dem Rep; DO Dominican Rep; ES España; FK Falkland Islands;
  FM Micronesia; GB U.K., England, Scotland, Wales, North Ireland, Northern Ireland; GQ Equat Guinea;
  HK Hong Kong SAR; IE Republic of Ireland; IT Italia; KN St Kitts & Nevi; KP Democratic People's Republic of Korea, DPR Korea, DPRK; KR Korea, Korea (South), Rep Korea;
  BO Plurinational State of Bolivia; VE Bolivarian Republic of Venezuela; FM Federated States of Micronesia;
  LA Laos, Lao PDR; LY Libyan Arab Jamahiriya; MD Moldova, Republic of Moldova; MF St. Martin; MK Macedonia;
  MM Burma; MO Macau; NL Holland; PG Papua N Guinea; SA Kingdom of Saudi Arabia, KSA; SG Republic of Singapore;
  SK Slovak Republic; SX Sint Maarten; SY Syria; SZ Swaziland; TL East Timor;
  TW ROC, R.O.C., Taiwan ROC, Republic of China; VA Vatican City; VG British Virgin Islands; VI U.S. Virgin Islands;
  VN Viet Nam; ZA Republic of South Africa`;

// Addresses in American journals often end with the state and omit the country.
const STATES = `Alabama, Alaska, Arizona, Arkansas, California, Colorado, Connecticut, Delaware, District of Columbia,
  Florida, Hawaii, Idaho, Illinois, Indiana, Iowa, Kansas, Kentucky, Louisiana, Maine, Maryland, Massachusetts,
  Michigan, Minnesota, Mississippi, Missouri, Montana, Nebraska, Nevada, New Hampshire, New Jersey, New Mexico,
  New York, North Carolina, North Dakota, Ohio, Oklahoma, Oregon, Pennsylvania, Rhode Island, South Carolina,
  South Dakota, Tennessee, Texas, Utah, Vermont, Virginia, Washington, West Virginia, Wisconsin, Wyoming`;
/** Canadian and Australian addresses may end with the province or state too. */
const PROVINCES = [
  "CA Ontario, Quebec, British Columbia, Alberta, Manitoba, Saskatchewan, Nova Scotia, Newfoundland",
  "AU New South Wales, NSW, Queensland, Western Australia, South Australia, Tasmania",
];
/** Matches the text before the country where no comma separates them: `Kyoto 606-8502 Japan`, `Leeds LS2 9JT UK`. */
const UP_TO_POSTCODE = /^.{0,60}(?:\d{3}|\d[A-Z]{2}|\d[A-Z]\d)\.? /;
/** The second half of a country's name as ISO 3166 sorts it: `Korea, Republic of`, `Virgin Islands, British`. */
const INVERTED_NAME =
  /\b(?:Republic|States?|Kingdom|Province) of(?: the| China)?\.?$|^(?:South|North|British|U\.?S\.?|Rep)\.?$/i;
/** The country is looked for in this many parts from the end, since a continent or a telephone number may follow it. */
const LAST_PARTS = 3;
const IN_THE_STATE_OF_GEORGIA = /\b(?:Atlanta|Athens|Augusta|Savannah|Macon|Decatur|3[01]\d{3})\b/;

/** Normalizes a country name for lookup, dropping postcodes and the optional words `the` and `and`. */
const toKey = (name: string): string =>
  fold(name)
    .split(" ")
    .filter((word) => !/\d|^(?:the|and)$/.test(word))
    .join(" ")
    .replace(/^saint /, "st ");

function parseEntry(entry: string): [code: string, names: string[]] {
  const text = entry.trim();
  return [text.slice(0, 2), text.slice(3).split(",")];
}

const CODES = new Map(
  [
    ...Object.entries(english.countries),
    ...[...ALIASES.split(";"), `US ${STATES}`, ...PROVINCES].map(parseEntry),
  ].flatMap(([code, names]) => [names].flat().map((name) => [toKey(name), code])),
);

/** The ISO 3166-1 alpha-2 code for a text that is a country's name and nothing else. */
export const parseCountry = (name: string): string | undefined => CODES.get(toKey(name));

/** The country in `parts[at]`, which may be the second half of a name that starts in the part before. */
function parseCountryPart(parts: string[], at: number): string | undefined {
  const [before, part] = [parts[at - 1], parts[at]];
  if (/\bUSA\.?$/.test(part)) return "US";
  if (before !== undefined && INVERTED_NAME.test(part)) {
    const code = parseCountry(`${part} ${before}`) ?? parseCountry(`${before} ${part}`);
    if (code) return code;
  }
  return parseCountry(part) ?? parseCountry(part.replace(UP_TO_POSTCODE, "")) ?? parseCountry(part.split(". ", 1)[0]);
}

/**
 * The country of an address. Only a whole part near the end counts, and never the first of several, since streets and
 * institutes may be named after a country.
 */
export function findAddressCountry(address: string): string | undefined {
  const parts = address
    .split(",")
    .map((part) => part.trim())
    .filter((part) => /\p{L}/u.test(part));
  for (let at = parts.length - 1; at >= Math.max(parts.length - LAST_PARTS, Math.min(1, parts.length - 1), 0); at--) {
    // The part before a state's code is a town, even if it is called Lebanon or Holland.
    const isState = isAmericanState(parts[at], address);
    if (isState !== undefined) return isState ? "US" : undefined;
    const code = parseCountryPart(parts, at);
    if (code) return code === "GE" && IN_THE_STATE_OF_GEORGIA.test(address) ? "US" : code;
  }
  return undefined;
}
