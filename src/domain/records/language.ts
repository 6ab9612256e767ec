import { fold } from "../common/text.js";

// ISO 639-1, then the ISO 639-2 codes and the names. Not `Intl.DisplayNames`, whose names change with Node's release.
const LANGUAGES = `af afr afrikaans; am amh amharic; ar ara arabic; az aze azerbaijani azeri;
  be bel belarusian byelorussian; bg bul bulgarian; bn ben bengali; bo tib bod tibetan; bs bos bosnian;
  ca cat catalan valencian; cs cze ces czech; cy wel cym welsh; da dan danish; de ger deu german deutsch
  ngerman austrian naustrian; el gre ell greek; en eng english american british anglais englisch ingles; eo epo esperanto;
  es spa spanish castilian espanol; et est estonian; eu baq eus basque; fa per fas persian farsi; fi fin finnish;
  fo fao faroese; fr fre fra french francais; ga gle irish; gd gla gaelic; gl glg galician; gu guj gujarati;
  ha hau hausa; he heb hebrew iw; hi hin hindi; hr hrv scr croatian; hu hun hungarian; hy arm hye armenian;
  id ind indonesian; is ice isl icelandic; it ita italian italiano; ja jpn japanese; jv jav javanese;
  ka geo kat georgian; kk kaz kazakh; km khm khmer; kn kan kannada; ko kor korean; ku kur kurdish; ky kir kyrgyz;
  la lat latin; lb ltz luxembourgish; lo lao; lt lit lithuanian; lv lav latvian; mi mao mri maori;
  mk mac mkd macedonian; ml mal malayalam; mn mon mongolian; mr mar marathi; ms may msa malay; mt mlt maltese;
  my bur mya burmese; ne nep nepali; nl dut nld dutch flemish nederlands; no nor nob nno nb nn norwegian;
  pa pan punjabi; pl pol polish; ps pus pashto pushto; pt por portuguese portugues brazilian;
  ro rum ron romanian rumanian moldavian moldovan; ru rus russian; rw kin kinyarwanda; sa san sanskrit;
  si sin sinhala; sk slo slk slovak; sl slv slovenian slovene; so som somali; sq alb sqi albanian;
  sr srp scc serbian; sv swe swedish; sw swa swahili; ta tam tamil; te tel telugu; tg tgk tajik; th tha thai;
  tl tgl fil tagalog filipino; tr tur turkish; uk ukr ukrainian; ur urd urdu; uz uzb uzbek; vi vie vietnamese;
  xh xho xhosa; yi yid yiddish; yo yor yoruba; zh chi zho chinese mandarin; zu zul zulu`;

const CODES = new Map(
  LANGUAGES.split(";")
    .map((language) => language.trim().split(/\s+/))
    .flatMap((spellings) => spellings.map((spelling) => [spelling, spellings[0]])),
);

/** ISO 639-1 from a name, an ISO 639-2 code or a tag such as `pt-BR`. Of several languages, the first. */
export function languageCode(text: string): string | undefined {
  const first = text.trim().split(/[;,|/]/, 1)[0];
  const [head, ...rest] = fold(first).split(" ");
  const isTag = /^[a-z]{2,3}(?:[-_]|$)/i.test(first.trim());
  if (isTag) return CODES.get(head) ?? (head.length === 2 && head !== "na" ? head : undefined);
  const name = [...rest.reverse(), head].find((word) => word.length > 3 && CODES.has(word));
  return CODES.get(name ?? (rest.length === 0 ? head : ""));
}
