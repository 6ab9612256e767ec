import { fold } from "../../domain/common/text.js";
import type { Status } from "../../domain/records/decision.js";

/** The words that people and screening tools write for each decision, in several languages. */
const SPELLINGS: Record<Status, string> = {
  accepted: `accepted, accept, include, included, in, yes, y, 1, true, relevant, keep, eligible,
    aceptado, aceptar, incluir, incluido, si, sim, oui, ja, verdadero, verdadeiro, vrai, wahr, vero, waar`,
  rejected: `rejected, reject, exclude, excluded, out, no, n, 0, false, irrelevant, not relevant, ineligible,
    rechazado, rechazar, excluir, excluido, nao, non, nein, nee, falso, faux, falsch, onwaar`,
  candidate: "undecided, candidate, maybe, unsure, uncertain, unclear, pending, not seen, tbd, quizas, tal vez, talvez",
};

const STATUS_BY_WORD = new Map(
  Object.entries(SPELLINGS).flatMap(([status, words]) =>
    words.split(",").map((word) => [word.trim(), status as Status]),
  ),
);

// ASReview writes -1 for a record that it has not shown.
const NO_ANSWER = /^(?:[?.\s\u2010-\u2015-]*|-1(?:[.,]0+)?)$/;
const ZERO_OR_ONE = /^'?\+?([01])(?:[.,]0+)?(?:e\+?0+)?$/i;

/** Parses a decision cell. Blank cells and doubtful answers (`yes?`) are undecided. Unknown words give `undefined`. */
export function parseDecision(cell: string): Status | undefined {
  if (NO_ANSWER.test(cell)) return "candidate";
  if (/\d/.test(cell)) return STATUS_BY_WORD.get(ZERO_OR_ONE.exec(cell)?.[1] ?? "");
  const status = STATUS_BY_WORD.get(fold(cell));
  return status && cell.includes("?") ? "candidate" : status;
}
