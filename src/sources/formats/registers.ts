// The exports of trial registers. A trial has no authors or journal: its sponsor is its institution, and the register
// its venue.
import { splitList } from "./fields/lists.js";
import { parseCount, parseDate } from "./fields/numbers.js";
import type { Format } from "./format.js";
import { asList, asObject, asText, type JsonObject } from "./json-values.js";
import type { RawRecord } from "./raw-record.js";
import { type Row, toColumnKey } from "./table.js";
import { defineTableFormat } from "./table-format.js";
import { readXmlEntries, type XmlElement } from "./xml.js";

type Trial = {
  register: string;
  number?: string;
  title?: string;
  summary?: string;
  /** Labelled fields that describe the trial to a screener if the export has no summary. */
  details?: Record<string, string | undefined>;
  date?: string;
  link?: string;
  sponsors: (string | undefined)[];
  conditions: string[];
  keywords?: string[];
};

const CLINICAL_TRIALS = "ClinicalTrials.gov";

function toRawRecord({
  register,
  number,
  title,
  summary,
  details = {},
  date,
  link,
  sponsors,
  conditions,
  keywords,
}: Trial): RawRecord {
  const described = Object.entries(details).flatMap(([label, text]) =>
    text && text !== title
      ? `${label}: ${splitList(text, "|")
          .join("; ")
          .replace(/[.;]?$/, ".")}`
      : [],
  );
  return {
    database: "other",
    registration: { register, number },
    links: [
      link ?? (register === CLINICAL_TRIALS && number ? `https://clinicaltrials.gov/study/${number}` : undefined),
    ],
    title,
    date,
    abstract: summary ?? described.join(" "),
    venue: register,
    types: ["other"],
    institutions: sponsors.flatMap((name) => (name ? { name } : [])),
    keywords,
    indexTerms: conditions,
  };
}

/** ClinicalTrials.gov's CSV. The headers of today's site come first, then those of the site before 2023. */
export const clinicalTrialsTable = defineTableFormat({
  name: "clinicaltrials-csv",
  // A reviewer's own sheet of papers may have a column for the trial's number too.
  isHeader: (columns) =>
    columns.some((key) => ["nctnumber", "studyurl", "studyresults", "sponsorcollaborators"].includes(key)) &&
    columns.some((key) => ["studytitle", "title"].includes(key)) &&
    columns.some((key) => ["studytitle", "conditions", "interventions", "status", "recruitment"].includes(key)) &&
    !columns.some((key) => /^(?:authors?|journal|doi|pmid)$/.test(key)),
  toRawRecord: ({ get }) =>
    toRawRecord({
      register: CLINICAL_TRIALS,
      number: get("nctnumber") ?? /NCT\d{8}/.exec(get("studyurl", "url") ?? "")?.[0],
      title: get("studytitle", "title"),
      summary: get("briefsummary"),
      details: {
        Conditions: get("conditions"),
        Interventions: get("interventions"),
        Outcomes: get("primaryoutcomemeasures", "outcomemeasures"),
        Design: get("studydesign", "studydesigns"),
      },
      date: get("startdate", "firstposted", "firstreceived"),
      link: get("studyurl", "url"),
      sponsors: [get("sponsor"), ...splitList(get("collaborators", "sponsorcollaborators"), "|")],
      conditions: splitList(get("conditions"), "|"),
    }),
});

/** Reads a study of ClinicalTrials.gov's JSON, which its API gives too. */
export function readClinicalTrialsStudy(study: JsonObject): RawRecord {
  const getModule = (name: string): JsonObject => asObject(asObject(study.protocolSection)[`${name}Module`]);
  const listTexts = (list: unknown): string[] => asList(list).flatMap((item) => asText(item) ?? []);
  const [names, status, sponsors, conditions] = ["identification", "status", "sponsorCollaborators", "conditions"].map(
    getModule,
  );
  return toRawRecord({
    register: CLINICAL_TRIALS,
    number: asText(names.nctId),
    title: asText(names.briefTitle ?? names.officialTitle),
    summary: asText(getModule("description").briefSummary),
    date: asText(asObject(status.startDateStruct ?? status.studyFirstPostDateStruct).date),
    sponsors: [sponsors.leadSponsor, ...asList(sponsors.collaborators)].map((body) => asText(asObject(body).name)),
    conditions: listTexts(conditions.conditions),
    keywords: listTexts(conditions.keywords),
  });
}

/**
 * `Date registration3` is `YYYYMMDD`, whatever the trial's own register uses. A spreadsheet takes that for a number, and
 * may format it as one or round it.
 */
function readIctrpDate({ get }: Pick<Row, "get">): string | undefined {
  const written = get("dateregistration3");
  const [, ...parts] = /^(\d{4})(\d\d)(\d\d)$/.exec(String(parseCount(written ?? ""))) ?? [];
  return parseDate(parts.join("-")) ?? get("dateregistration") ?? written;
}

/** ICTRP's CSV and XML have the same fields. */
const readIctrpTrial = ({ get }: Pick<Row, "get">): RawRecord =>
  toRawRecord({
    register: "WHO ICTRP",
    number: get("trialid"),
    title: get("publictitle", "scientifictitle"),
    details: {
      "Scientific title": get("scientifictitle"),
      Conditions: get("condition"),
      Interventions: get("intervention"),
      Outcomes: get("primaryoutcome"),
      Design: get("studydesign"),
    },
    date: readIctrpDate({ get }),
    link: get("webaddress"),
    sponsors: [get("primarysponsor")],
    conditions: splitList(get("condition"), /;|<br>/),
  });

export const ictrpTable = defineTableFormat({
  name: "ictrp-csv",
  isHeader: (columns) =>
    columns.includes("trialid") && ["publictitle", "scientifictitle"].some((key) => columns.includes(key)),
  toRawRecord: readIctrpTrial,
});

function readIctrpElement({ children }: XmlElement): RawRecord {
  const elements = children.filter((child) => typeof child !== "string");
  const values = new Map(elements.map(({ name, text }) => [toColumnKey(name), text.trim()]));
  return readIctrpTrial({ get: (...keys) => keys.map((key) => values.get(key)).find(Boolean) });
}

export const ictrpXml: Format = {
  name: "ictrp-xml",
  unit: "record",
  detect: (head) => head.indexOf("<Trials_downloaded_from_ICTRP"),
  read: (text) => readXmlEntries(text, ["Trial"], readIctrpElement),
};
