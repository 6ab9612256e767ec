import { fold } from "../common/text.js";

// ISO 3166-1 alpha-2, then the names that addresses use, with Web of Science's abbreviations.
const COUNTRIES = `
  AD Andorra; AE United Arab Emirates, U Arab Emirates, UAE; AF Afghanistan; AG Antigua & Barbuda; AI Anguilla;
  AL Albania; AM Armenia; AO Angola; AQ Antarctica; AR Argentina; AS American Samoa; AT Austria, Österreich;
  AU Australia; AW Aruba; AZ Azerbaijan; BA Bosnia & Herzegovina, Bosnia & Herceg; BB Barbados; BD Bangladesh;
  BE Belgium; BF Burkina Faso; BG Bulgaria; BH Bahrain; BI Burundi; BJ Benin; BL St. Barthélemy; BM Bermuda;
  BN Brunei, Brunei Darussalam; BO Bolivia; BQ Caribbean Netherlands; BR Brazil, Brasil; BS Bahamas; BT Bhutan;
  BW Botswana; BY Belarus; BZ Belize; CA Canada;
  CD Democratic Republic of the Congo, Democratic Republic Congo, Dem Rep Congo, DR Congo;
  CF Central African Republic, Cent Afr Republ; CG Congo, Republic of the Congo, Rep Congo;
  CH Switzerland, Schweiz, Suisse; CI Côte d'Ivoire, Ivory Coast, Cote Ivoire; CK Cook Islands; CL Chile; CM Cameroon;
  CN China, Peoples R China, PR China, P.R. China, People's Republic of China, PRC; CO Colombia; CR Costa Rica;
  CU Cuba; CV Cape Verde, Cabo Verde; CW Curaçao; CY Cyprus; CZ Czechia, Czech Republic;
  DE Germany, Deutschland, Fed Rep Ger, West Germany, Ger Dem Rep; DJ Djibouti; DK Denmark; DM Dominica;
  DO Dominican Republic, Dominican Rep; DZ Algeria; EC Ecuador; EE Estonia; EG Egypt; EH Western Sahara; ER Eritrea;
  ES Spain, España; ET Ethiopia; FI Finland; FJ Fiji; FK Falkland Islands; FM Micronesia; FO Faroe Islands; FR France;
  GA Gabon; GB United Kingdom, UK, U.K., England, Scotland, Wales, North Ireland, Northern Ireland, Great Britain;
  GD Grenada; GE Georgia; GF French Guiana; GG Guernsey; GH Ghana; GI Gibraltar; GL Greenland; GM Gambia; GN Guinea;
  GP Guadeloupe; GQ Equatorial Guinea, Equat Guinea; GR Greece; GT Guatemala; GU Guam; GW Guinea-Bissau; GY Guyana;
  HK Hong Kong, Hong Kong SAR; HN Honduras; HR Croatia; HT Haiti; HU Hungary; ID Indonesia;
  IE Ireland, Republic of Ireland; IL Israel; IM Isle of Man; IN India; IQ Iraq; IR Iran, Islamic Republic of Iran;
  IS Iceland; IT Italy, Italia; JE Jersey; JM Jamaica; JO Jordan; JP Japan; KE Kenya; KG Kyrgyzstan; KH Cambodia;
  KI Kiribati; KM Comoros; KN St. Kitts & Nevis, St Kitts & Nevi; KP North Korea;
  KR South Korea, Korea, Republic of Korea, Korea (South); KW Kuwait; KY Cayman Islands; KZ Kazakhstan;
  LA Laos, Lao PDR, Lao People's Democratic Republic; LB Lebanon; LC St. Lucia; LI Liechtenstein; LK Sri Lanka;
  LR Liberia; LS Lesotho; LT Lithuania; LU Luxembourg; LV Latvia; LY Libya, Libyan Arab Jamahiriya; MA Morocco;
  MC Monaco; MD Moldova, Republic of Moldova; ME Montenegro; MF St. Martin; MG Madagascar; MH Marshall Islands;
  MK North Macedonia, Macedonia; ML Mali; MM Myanmar, Burma; MN Mongolia; MO Macao, Macau; MP Northern Mariana Islands;
  MQ Martinique; MR Mauritania; MS Montserrat; MT Malta; MU Mauritius; MV Maldives; MW Malawi; MX Mexico; MY Malaysia;
  MZ Mozambique; NA Namibia; NC New Caledonia; NE Niger; NG Nigeria; NI Nicaragua; NL Netherlands, Holland; NO Norway;
  NP Nepal; NR Nauru; NU Niue; NZ New Zealand; OM Oman; PA Panama; PE Peru; PF French Polynesia;
  PG Papua New Guinea, Papua N Guinea; PH Philippines; PK Pakistan; PL Poland; PM St. Pierre & Miquelon;
  PR Puerto Rico; PS Palestine, State of Palestine; PT Portugal; PW Palau; PY Paraguay; QA Qatar; RE Réunion;
  RO Romania; RS Serbia; RU Russia, Russian Federation; RW Rwanda; SA Saudi Arabia, Kingdom of Saudi Arabia, KSA;
  SB Solomon Islands; SC Seychelles; SD Sudan; SE Sweden; SG Singapore, Republic of Singapore; SH St. Helena;
  SI Slovenia; SJ Svalbard & Jan Mayen; SK Slovakia, Slovak Republic; SL Sierra Leone; SM San Marino; SN Senegal;
  SO Somalia; SR Suriname; SS South Sudan; ST São Tomé & Príncipe; SV El Salvador; SX Sint Maarten;
  SY Syria, Syrian Arab Republic; SZ Eswatini, Swaziland; TC Turks & Caicos Islands; TD Chad; TG Togo; TH Thailand;
  TJ Tajikistan; TL Timor-Leste, East Timor; TM Turkmenistan; TN Tunisia; TO Tonga; TR Türkiye, Turkey;
  TT Trinidad & Tobago, Trinidad Tobago; TV Tuvalu; TW Taiwan, ROC, R.O.C., Taiwan ROC, Republic of China;
  TZ Tanzania, United Republic of Tanzania; UA Ukraine; UG Uganda;
  US United States, USA, U.S.A., US, U.S., United States of America; UY Uruguay; UZ Uzbekistan; VA Vatican City;
  VC St. Vincent & Grenadines; VE Venezuela; VG British Virgin Islands; VI U.S. Virgin Islands; VN Vietnam, Viet Nam;
  VU Vanuatu; WF Wallis & Futuna; WS Samoa; XK Kosovo; YE Yemen; YT Mayotte; ZA South Africa, Republic of South Africa;
  ZM Zambia; ZW Zimbabwe`;

// American journals leave the country out.
const STATES = `Alabama, Alaska, Arizona, Arkansas, California, Colorado, Connecticut, Delaware, District of Columbia,
  Florida, Hawaii, Idaho, Illinois, Indiana, Iowa, Kansas, Kentucky, Louisiana, Maine, Maryland, Massachusetts,
  Michigan, Minnesota, Mississippi, Missouri, Montana, Nebraska, Nevada, New Hampshire, New Jersey, New Mexico,
  New York, North Carolina, North Dakota, Ohio, Oklahoma, Oregon, Pennsylvania, Rhode Island, South Carolina,
  South Dakota, Tennessee, Texas, Utah, Vermont, Virginia, Washington, West Virginia, Wisconsin, Wyoming`;
const STATE_AND_ZIP =
  /^(?:A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY]) \d{5}\b/;
/** Without a ZIP code, only the states that are no much-published country's code too. */
const BARE_STATE =
  /^(?:A[KZ]|CT|DC|FL|GA|HI|IA|K[SY]|LA|M[ADINO]|N[CDEHJMVY]|O[HKR]|PA|RI|SC|T[NX]|UT|V[AT]|W[IVY])\.?$/;
/** `Kyoto 606-8502 Japan` lacks a comma. */
const UP_TO_POSTCODE = /^.{0,60}\d{3} /;
const IN_THE_STATE_OF_GEORGIA = /\b(?:Atlanta|Athens|Augusta|Savannah|Macon|Decatur|3[01]\d{3})\b/;

/** Without postcodes, and without the small words that come and go. */
const keyOf = (name: string): string =>
  fold(name)
    .split(" ")
    .filter((word) => !/\d|^(?:the|and)$/.test(word))
    .join(" ")
    .replace(/^saint /, "st ");

const CODES = new Map(
  [...COUNTRIES.split(";"), `US ${STATES}`]
    .map((country) => country.trim())
    .flatMap((country) =>
      country
        .slice(3)
        .split(",")
        .map((name) => [keyOf(name), country.slice(0, 2)]),
    ),
);

/** The ISO 3166-1 code of a country's whole name. */
export const countryCode = (name: string): string | undefined => CODES.get(keyOf(name));

/** The country that ends an address. No other part counts: streets and institutes bear the names of countries too. */
export function countryOfAddress(address: string): string | undefined {
  const last =
    address
      .split(",")
      .findLast((part) => /\p{L}/u.test(part))
      ?.trim() ?? "";
  if (/\bUSA\.?$/.test(last) || STATE_AND_ZIP.test(last) || BARE_STATE.test(last)) return "US";
  const code = countryCode(last) ?? countryCode(last.replace(UP_TO_POSTCODE, ""));
  return code === "GE" && IN_THE_STATE_OF_GEORGIA.test(address) ? "US" : code;
}
