// Writes an equation from another database's syntax in PubMed's, with a report of what had to change.
import { dataError } from "../../domain/common/errors.js";
import {
  allOf,
  type Equation,
  type Expression,
  type Facet,
  hasWildcard,
  type Near,
  splitWords,
  type Term,
  type Years,
} from "../../domain/query/search/expression.js";
import { syntaxErrorAt } from "../../domain/query/search/syntax-error.js";
import { WILDCARD_STEM } from "./limits.js";

/** The most pairs of terms that one proximity operator may be expanded into. */
const MOST_NEAR_PAIRS = 25;
/** Matches every record. PubMed's NOT needs something on its left. */
const EVERYTHING = "all[sb]";

const PUBLICATION_TYPES: Record<string, string> = {
  article: "Journal Article",
  review: "Review",
  letter: "Letter",
  editorial: "Editorial",
  erratum: "Published Erratum",
  retraction: "Retraction of Publication",
  preprint: "Preprint",
  dataset: "Dataset",
  "conference-paper": "Congress",
};

export const renderYears = ({ from = 1000, to = 3000 }: Omit<Years, "kind">): string => `${from}:${to}[dp]`;

const getTag = ({ scope }: Term): string => (scope === "title" ? "ti" : "tiab");
const joinWords = (text: string): string => splitWords(text).join(" ");

function renderFacet({ kind, value }: Facet): string {
  if (kind === "language") return `${new Intl.DisplayNames("en", { type: "language" }).of(value)?.toLowerCase()}[la]`;
  if (Object.hasOwn(PUBLICATION_TYPES, value)) return `"${PUBLICATION_TYPES[value]}"[pt]`;
  throw dataError(
    `PubMed has no publication type for ${value}. Use one of ${Object.keys(PUBLICATION_TYPES).join(", ")}.`,
  );
}

/** The alternatives on one side of a proximity operator, if they are all terms without a wildcard. */
function listPlainTerms(side: Expression): Term[] | undefined {
  const choices = side.kind === "or" ? side.parts : [side];
  return choices.every((part): part is Term => part.kind === "term" && !hasWildcard(part.text)) ? choices : undefined;
}

class Translator {
  readonly report: Set<string>;

  constructor(private readonly equation: Equation) {
    this.report = new Set(equation.notes);
  }

  /** PubMed applies operators from left to right, so every group gets parentheses. */
  render(expression: Expression): string {
    switch (expression.kind) {
      case "term":
        return this.renderTerm(expression);
      case "near":
        return this.renderProximity(expression);
      case "years":
        return renderYears(expression);
      case "or":
        return expression.parts.map((part) => this.renderOperand(part)).join(" OR ");
      case "and":
      case "not": {
        const parts = expression.kind === "and" ? expression.parts : [expression];
        const required = parts.filter(({ kind }) => kind !== "not").map((part) => this.renderOperand(part));
        const excluded = parts.flatMap((part) => (part.kind === "not" ? this.renderOperand(part.parts[0]) : []));
        return [required.join(" AND ") || EVERYTHING, ...excluded].join(" NOT ");
      }
      default:
        return renderFacet(expression);
    }
  }

  private renderOperand(part: Expression): string {
    return "parts" in part ? `(${this.render(part)})` : this.render(part);
  }

  private renderTerm(term: Term): string {
    const typed = joinWords(term.text);
    const text = typed.replace(/[?*]+/g, "*");
    const short = text.split(" ").find((word) => word.includes("*") && word.indexOf("*") < WILDCARD_STEM);
    if (short !== undefined) {
      const remedy = `Put ${WILDCARD_STEM} letters before a wildcard, or list the forms with OR.`;
      throw syntaxErrorAt(this.equation.text, term.at, `PubMed cannot search the wildcard in ${typed}`, remedy);
    }
    if (typed.includes("?"))
      this.report.add(`PubMed has no ?, so ${typed} is sent as ${text}, which matches more words.`);
    if (term.slack === undefined) return `"${text}"[${getTag(term)}]`;
    if (!text.includes(" ")) {
      this.report.add(
        `PubMed has no fuzzy search, so ${typed}~${term.slack} is sent as ${text}, which matches fewer words.`,
      );
      return `"${text}"[${getTag(term)}]`;
    }
    if (!hasWildcard(text)) return `"${text}"[${getTag(term)}:~${term.slack}]`;
    this.report.add(
      `PubMed has no proximity for wildcards, so the words of "${typed}"~${term.slack} may be any distance apart.`,
    );
    return `(${text
      .split(" ")
      .map((word) => `"${word}"[${getTag(term)}]`)
      .join(" AND ")})`;
  }

  private renderProximity({ parts, gap, ordered, operator }: Near): string {
    const [lefts, rights] = parts.map(listPlainTerms);
    if (!lefts || !rights || lefts.length * rights.length > MOST_NEAR_PAIRS) {
      const sent = this.render(allOf(parts));
      this.report.add(
        `PubMed has no proximity for wildcards, chains or large groups, so ${operator} is sent as AND in ${sent}.`,
      );
      return sent;
    }
    const isPhrase = ordered && gap === 0;
    const pair = (left: Term, right: Term): string =>
      this.renderTerm({ ...left, text: `${left.text} ${right.text}`, slack: isPhrase ? undefined : gap });
    const sent = lefts.flatMap((left) => rights.map((right) => pair(left, right))).join(" OR ");
    this.report.add(`${operator} is sent as ${sent}${isPhrase ? "" : ", where the words may come in any order"}.`);
    return sent;
  }
}

export function translate(equation: Equation): { term: string; report: string[] } {
  const translator = new Translator(equation);
  const term = translator.render(equation.expression);
  const caveat =
    "Translated for PubMed: [tiab] searches titles, abstracts and author keywords, without MeSH terms, and a singular does not find its plural.";
  return { term, report: [...translator.report, caveat] };
}
