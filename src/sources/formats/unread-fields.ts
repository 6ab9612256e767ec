import { parsePmid } from "../../domain/records/identifiers.js";
import type { SourceRecord } from "../../domain/records/record.js";
import { isRegistryNumber } from "../../domain/records/registry-numbers.js";
import { parseDoiField } from "./fields/identifiers.js";
import { parseYear } from "./fields/numbers.js";
import { parseAuthorList } from "./fields/people.js";
import { cleanValue } from "./fields/placeholders.js";
import type { RawRecord } from "./raw-record.js";

/** A record's columns, tags or keys as they are written in its file. */
export type WrittenFields = {
  /** What the format calls a field: `column`, `tag`. */
  kind: string;
  /** Lists the name and value of the fields whose names pass the test. */
  list(isWanted: (name: string) => boolean): [name: string, value: string][];
};

type CoreField = {
  label: string;
  isMissing(record: SourceRecord, raw: RawRecord): boolean;
  /** Names that suggest the field, and names that show something else all the same. */
  names: RegExp;
  otherNames: RegExp;
  fits(value: string): boolean;
};

const hasWords = (value: string): boolean =>
  /\p{L}{2}/u.test(value) && !/^(?:https?:|true$|false$|yes$|no$)/i.test(value);

const CORE_FIELDS: CoreField[] = [
  {
    label: "title",
    isMissing: ({ title }) => title === undefined,
    names:
      /^(?:TI|T1|TT|Z1)$|title|t[ií]tulo|tit(?:el|re|olo)|tytu|headline|^heading\b|(?:paper|article|study).?name|название|заглавие|题名|标题|篇名|タイトル|제목/i,
    otherNames:
      /source|journal|book|series|conference|publication|pub.?title|container|secondary|tertiary|full.title|abbr|alt|screen|decision/i,
    fits: hasWords,
  },
  {
    label: "authors",
    isMissing: ({ authors, editors }, raw) =>
      authors.length === 0 && !editors && !raw.registration && !raw.authors?.length,
    names:
      /^(?:AU|A1|A[34]|AF|FAU?|Z2|by)$|author|aut(?:or|eur)|creator|writ(?:er|ten)|verfasser|автор|作者|著者|저자/i,
    otherNames: /keyword|affil|addr|count|num|ids?\b|orcid|mail|correspond|note|tag|inst|posit|cited|authori[tsz]/i,
    fits: (value) => hasWords(value) && !isRegistryNumber(value) && parseAuthorList(value).length > 0,
  },
  {
    label: "year",
    isMissing: (record, raw) => record.year === undefined && (raw.year ?? raw.date) === undefined,
    names: /^(?:PY|YR|Y1|DP|PD|FD)$|year|date|datum|published|issued|a[nñ]n?[oé]\b|jahr|fecha|год|年|연도/i,
    otherNames:
      /add|access|export|query|creat|update|modif|entry|retriev|search|screen|decid|url|cit|per.?year|conference|meeting|complet|follow|candidate|validate/i,
    fits: (value) => value.length < 40 && parseYear(value) !== undefined,
  },
  {
    label: "abstract",
    isMissing: (record, raw) => record.abstract === undefined && raw.abstract === undefined,
    names: /abstract|summary|synopsis|аннотация|摘要|抄録|초록/i,
    otherNames: /screen|decision|note|reason|url|link|index|^OAB/i,
    fits: (value) => value.length > 100,
  },
  {
    label: "DOI",
    isMissing: (record, raw) => record.doi === undefined && !raw.dois?.some(cleanValue),
    // A field of any name counts, if its whole value is one DOI.
    names: /./,
    otherNames:
      /^(?:D2|CR|M1|[CER]IN|[CU]ON|[ERU]OF|UIN|EFR|SI)$|book|ref|cit|relat|data|fund|parent|version|preprint/i,
    fits: (value) =>
      /^(?:doi:? ?|https?:\/\/(?:dx\.)?doi\.org\/)?10\.\d{4,9}\/\S+$/i.test(value) &&
      parseDoiField(value) !== undefined,
  },
  {
    label: "PMID",
    isMissing: ({ pmid }) => pmid === undefined,
    names: /^PM$|pmid|pubmed|medline/i,
    otherNames: /ref|cit|relat|count|hits|central|found|\bin\b/i,
    fits: (value) => value.length > 3 && parsePmid(value) !== undefined,
  },
];

const MAX_NAME_LENGTH = 120;
const MAX_VALUE_LENGTH = 2000;
const MAX_REMEMBERED_NAMES = 10_000;

/** A file has few names and many records, so each name is tested once. */
function createNameTest({ names, otherNames }: CoreField): (name: string) => boolean {
  const answers = new Map<string, boolean>();
  return (name) => {
    let answer = answers.get(name);
    if (answer === undefined) {
      if (answers.size > MAX_REMEMBERED_NAMES) answers.clear();
      answer = name.length <= MAX_NAME_LENGTH && names.test(name) && !otherNames.test(name);
      answers.set(name, answer);
    }
    return answer;
  };
}

const NAME_TESTS = CORE_FIELDS.map(createNameTest);

/** Finds the core fields that a record lacks although a field of its file, which was not read, plainly holds them. */
export function findUnreadFields(
  written: WrittenFields,
  raw: RawRecord,
  record: SourceRecord,
): { label: string; name: string }[] {
  return CORE_FIELDS.flatMap(({ label, isMissing, fits }, at) => {
    if (!isMissing(record, raw)) return [];
    const [name] =
      written.list(NAME_TESTS[at]).find(([, value]) => {
        const start = value.trim().slice(0, MAX_VALUE_LENGTH);
        return fits(start) && cleanValue(start) !== undefined && start !== raw.venue;
      }) ?? [];
    return name === undefined ? [] : [{ label, name }];
  });
}
