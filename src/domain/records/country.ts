import english from "i18n-iso-countries/langs/en.json" with { type: "json" };
import { fold } from "../common/text.js";

// Names that addresses use and the package lacks, including Web of Science's abbreviations. Each entry is an
// ISO 3166-1 alpha-2 code and its names. These take precedence: the package gives `Congo` to both CG and CD.
const ALIASES = `
  AE U Arab Emirates; AT Österreich; BA Bosnia & Herceg; BN Brunei; BQ Caribbean Netherlands; BR Brasil;
  CD Democratic Republic Congo, Dem Rep Congo, DR Congo; CF Cent Afr Republ; CG Congo, Rep Congo;
  CH Schweiz, Suisse; CI Cote Ivoire; CN Peoples R China, PR China, P.R. China, PRC; CV Cabo Verde;
  DE Deutschland, Fed Rep Ger, West Germany, Ger Dem Rep; DO Dominican Rep; ES España; FK Falkland Islands;
  FM Micronesia; GB U.K., England, Scotland, Wales, North Ireland, Northern Ireland; GQ Equat Guinea;
  HK Hong Kong SAR; IE Republic of Ireland; IT Italia; KN St Kitts & Nevi; KR Korea, Korea (South);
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
const STATE_AND_ZIP =
  /^(?:A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY]) \d{5}\b/;
/** State codes accepted without a ZIP code. Those shared with a country that publishes a lot (CA, DE) are left out. */
const BARE_STATE =
  /^(?:A[KZ]|CT|DC|FL|GA|HI|IA|K[SY]|LA|M[ADINO]|N[CDEHJMVY]|O[HKR]|PA|RI|SC|T[NX]|UT|V[AT]|W[IVY])\.?$/;
/** Matches the text before the country where no comma separates them, as in `Kyoto 606-8502 Japan`. */
const UP_TO_POSTCODE = /^.{0,60}\d{3} /;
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
  [...Object.entries(english.countries), ...[...ALIASES.split(";"), `US ${STATES}`].map(parseEntry)].flatMap(
    ([code, names]) => [names].flat().map((name) => [toKey(name), code]),
  ),
);

/** The ISO 3166-1 alpha-2 code for a text that is a country's name and nothing else. */
export const parseCountry = (name: string): string | undefined => CODES.get(toKey(name));

/** The country at the end of an address. Other parts are ignored, since streets and institutes may be named after one. */
export function findAddressCountry(address: string): string | undefined {
  const last =
    address
      .split(",")
      .findLast((part) => /\p{L}/u.test(part))
      ?.trim() ?? "";
  if (/\bUSA\.?$/.test(last) || STATE_AND_ZIP.test(last) || BARE_STATE.test(last)) return "US";
  const code = parseCountry(last) ?? parseCountry(last.replace(UP_TO_POSTCODE, ""));
  return code === "GE" && IN_THE_STATE_OF_GEORGIA.test(address) ? "US" : code;
}
