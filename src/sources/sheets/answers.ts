import { fold } from "../../domain/common/text.js";
import type { Status } from "../../domain/records/decision.js";

/** What a decision cell says. `candidate` is no answer. */
export type Answer = Status | "maybe";

/** The words that people and screening tools write for each decision, in several languages. */
const SPELLINGS: Record<Answer, string> = {
  accepted: `accepted, accept, include, included, in, yes, y, 1, true, relevant, keep, eligible,
    aceptado, aceptar, incluir, incluido, si, sim, oui, ja, verdadero, verdadeiro, vrai, wahr, vero, waar`,
  rejected: `rejected, reject, exclude, excluded, out, no, n, 0, false, irrelevant, not relevant, ineligible,
    rechazado, rechazar, excluir, excluido, nao, non, nein, nee, falso, faux, falsch, onwaar`,
  candidate: "undecided, candidate, pending, not seen, tbd",
  maybe: "maybe, unsure, uncertain, unclear, quizas, tal vez, talvez, peut etre, vielleicht",
};

const STATUS_BY_WORD = new Map(
  Object.entries(SPELLINGS).flatMap(([status, words]) =>
    words.split(",").map((word) => [word.trim(), status as Answer]),
  ),
);

// ASReview writes -1 for a record that it has not shown.
const NO_ANSWER = /^(?:[?.\s\u2010-\u2015-]*|-1(?:[.,]0+)?)$/;
const ZERO_OR_ONE = /^'?\+?([01])(?:[.,]0+)?(?:e\+?0+)?$/i;

/** Parses a decision cell. A doubtful answer, such as `yes?` or `?`, is a maybe. Unknown words give `undefined`. */
export function parseAnswer(cell: string): Answer | undefined {
  if (NO_ANSWER.test(cell)) return cell.includes("?") ? "maybe" : "candidate";
  if (/\d/.test(cell)) return STATUS_BY_WORD.get(ZERO_OR_ONE.exec(cell)?.[1] ?? "");
  const status = STATUS_BY_WORD.get(fold(cell));
  return status && cell.includes("?") ? "maybe" : status;
}
