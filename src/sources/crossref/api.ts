import type { SourceRecord } from "../../domain/records/record.js";
import { asList, asObject, asText } from "../formats/json-values.js";
import type { Api, Request } from "../http/api.js";
import { classifyStatus, describeAnswer, notDataError, parseJsonObject, readRetryAfter } from "../http/http-error.js";
import type { Settings } from "../http/settings.js";
import { BASE_URL, POOLS } from "./limits.js";
import { readWork } from "./work.js";

export type CrossrefRequest = Request & { kind: "single" | "list" };
/** `total` is how many works match. The reply to a single look-up has one work, or none after a 404. */
export type WorkList = { works: SourceRecord[]; total: number };

const getPool = ({ mailto }: Settings): typeof POOLS.public => (mailto ? POOLS.polite : POOLS.public);

function readList(message: unknown, kind: CrossrefRequest["kind"]): WorkList | undefined {
  const { items, "total-results": total } =
    kind === "single" ? { items: [message], "total-results": 1 } : asObject(message);
  if (!Array.isArray(items) || typeof total !== "number") return undefined;
  const works = items.flatMap((item) => readWork(item) ?? []);
  return items.length > 0 && works.length === 0 ? undefined : { works, total };
}

export const CROSSREF: Api<CrossrefRequest, WorkList> = {
  index: "crossref",
  baseUrl: BASE_URL,
  variables: { base: "CROSSREF_BASE_URL" },
  identify: (_, { mailto }) => ({ headers: mailto ? { "user-agent": `bib2graph (mailto:${mailto})` } : {} }),
  concurrency: (settings) => getPool(settings).concurrency,
  rateLimits: ({ kind }, settings) => [{ name: kind, perSecond: getPool(settings)[kind] }],
  readRate: (head) =>
    Number(head.header("x-rate-limit-limit")) / Number.parseFloat(head.header("x-rate-limit-interval") ?? "1") ||
    undefined,

  read({ kind }, response, settings) {
    const { status, body } = response;
    if (status === 404 && kind === "single") return { reply: { works: [], total: 0 } };
    const { message } = parseJsonObject(body);
    if (status === 200) {
      const reply = readList(message, kind);
      return reply ? { reply } : { failure: notDataError(settings) };
    }
    const reasons = asList(message).flatMap((reason) => asText(asObject(reason).message ?? reason) ?? []);
    const answer = describeAnswer(status, reasons.join(" "), settings);
    const advice = status === 429 && !settings.mailto ? "; an e-mail address in B2G_MAILTO raises its limits" : "";
    return { failure: classifyStatus(status, answer + advice, readRetryAfter(response), settings) };
  },
};
