// The part of a search that DuckDB can decide on a work's raw text: that the letters of each word occur in it, and the
// years. It must never rule out a work that the matcher would accept once the text is cleaned.
import { toPlainText } from "../../domain/common/markup.js";
import { unaccent } from "../../domain/common/text.js";
import { type Expression, listTerms, type SearchScope } from "../../domain/query/search/expression.js";
import { listRequiredLetters } from "../../domain/query/search/match.js";
import { type ColumnTypes, selectAbstractIndex, selectText } from "./work-columns.js";

let misleadingPattern: string | undefined;

/**
 * A pattern for text in which cleaning could bring out a word: a tag, an entity, or a character that is removed or
 * becomes ASCII, as `ß` and `ﬁ` do.
 */
function buildMisleadingPattern(): string {
  const ranges: [number, number][] = [[0x10000, 0x10ffff]];
  for (let code = 1; code < 0x10000; code++) {
    if ((code >= 0x20 && code < 0x7f) || (code >= 0xd800 && code < 0xe000)) continue;
    const cleaned = unaccent(toPlainText(`.${String.fromCharCode(code)}.`) ?? "");
    if (cleaned !== ".." && !/[a-z0-9]/.test(cleaned)) continue;
    const last = ranges[ranges.length - 1];
    if (last[1] === code - 1) last[1] = code;
    else ranges.push([code, code]);
  }
  const characters = ranges.map((range) => range.map((code) => `\\x{${code.toString(16)}}`).join("-"));
  return `<[/a-z]|&[#a-z0-9]+;|[${characters.join("")}]`;
}

/** Each scope's text is a field of `texts`. It is null if it could mislead, and any word may then be in it. */
function toCondition(expression: Expression, types: ColumnTypes, outerScope?: SearchScope): string {
  switch (expression.kind) {
    case "term": {
      const text = `texts.${outerScope ?? expression.scope ?? "text"}`;
      // The letters are a to z and digits only, so they can stand in the SQL.
      const tests = listRequiredLetters(expression).map((letters) => `contains(${text}, '${letters}')`);
      return `coalesce(${tests.join(" AND ") || "true"}, true)`;
    }
    case "years":
      if (!types.has("publication_year")) return "true";
      return `TRY_CAST(publication_year AS DOUBLE) BETWEEN ${expression.from ?? 0} AND ${expression.to ?? 9999}`;
    case "and":
    case "or":
    case "near": {
      // A proximity search looks in the scope of its first term.
      const scope = outerScope ?? (expression.kind === "near" ? (listTerms(expression)[0].scope ?? "text") : undefined);
      const parts = expression.parts.map((part) => toCondition(part, types, scope));
      return `(${parts.join(expression.kind === "or" ? " OR " : " AND ")})`;
    }
    default:
      return "true";
  }
}

/** Binds `value` to `name` in `body`, so that DuckDB computes it once however often it is used. */
const withValue = (name: string, value: string, body: string): string =>
  `list_transform([${value}], lambda ${name}: ${body})[1]`;

function foldText(parts: string[]): string {
  misleadingPattern ??= buildMisleadingPattern();
  // strip_accents stops at a zero byte, so that is replaced by another control character.
  const folded = `strip_accents(lower(replace(concat_ws(' ', ${parts.join()}), chr(0), chr(1))))`;
  return withValue("folded", folded, `if(regexp_matches(folded, '${misleadingPattern}'), NULL, folded)`);
}

/** The condition that a row may match the expression. Abstracts are read only if a word is looked for in them. */
export function mayMatch(expression: Expression, types: ColumnTypes): string {
  const condition = toCondition(expression, types);
  const index = selectAbstractIndex(types);
  // An index that DuckDB cannot parse stands as a tag, which lets the work through.
  const words = `if(${index} IS NULL, NULL, coalesce(try(array_to_string(json_keys(${index}), ' ')), '<a'))`;
  const titles = [selectText(types, "title"), selectText(types, "display_name")];
  const scopes = Object.entries({ title: titles, text: [...titles, selectText(types, "abstract"), words] })
    .filter(([scope]) => condition.includes(`texts.${scope}`))
    .map(([scope, parts]) => `${scope}: ${foldText(parts)}`);
  return scopes.length > 0 ? withValue("texts", `{${scopes.join()}}`, condition) : condition;
}
