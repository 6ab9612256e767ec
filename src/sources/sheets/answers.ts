import { fold } from "../../domain/common/text.js";
import type { Status } from "../../domain/records/decision.js";

/** What people, screening tools and spreadsheets in other languages write for each decision. */
const SPELLINGS: Record<Status, string> = {
  accepted: `accepted, accept, include, included, in, yes, y, 1, true, relevant, keep, eligible,
    aceptado, aceptar, incluir, incluido, si, sim, oui, ja, verdadero, verdadeiro, vrai, wahr, vero, waar`,
  rejected: `rejected, reject, exclude, excluded, out, no, n, 0, false, irrelevant, not relevant, ineligible,
    rechazado, rechazar, excluir, excluido, nao, non, nein, nee, falso, faux, falsch, onwaar`,
  candidate: "undecided, candidate, maybe, unsure, uncertain, unclear, pending, not seen, tbd, quizas, tal vez, talvez",
};

const STATUS_OF = new Map(
  Object.entries(SPELLINGS).flatMap(([status, words]) =>
    words.split(",").map((word) => [word.trim(), status as Status]),
  ),
);

// ASReview writes -1 for a record that it has not shown.
const NO_ANSWER = /^(?:[?.\s\u2010-\u2015-]*|-1(?:[.,]0+)?)$/;
const BINARY = /^'?\+?([01])(?:[.,]0+)?(?:e\+?0+)?$/i;

/** The decision in a cell, or nothing if it is no known spelling of one. */
export function statusOf(cell: string): Status | undefined {
  if (NO_ANSWER.test(cell)) return "candidate";
  if (/\d/.test(cell)) return STATUS_OF.get(BINARY.exec(cell)?.[1] ?? "");
  const status = STATUS_OF.get(fold(cell));
  return status && cell.includes("?") ? "candidate" : status;
}
