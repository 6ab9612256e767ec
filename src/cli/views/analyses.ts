// The view of `read analysis`. Each analysis declares its own columns and facts.
import type { OwnOptions } from "../../domain/analyses/analysis.js";
import { getAnalysis } from "../../domain/analyses/index.js";
import { describeCoverage, describeParameters, formatColumns, formatValue } from "../../domain/analyses/wording.js";
import { formatNumber } from "../../domain/common/text.js";
import type { View } from "./common.js";

export const readAnalysis: View<"read analysis"> = (data, terminal) => {
  const { parameters, rows, reason } = data;
  const analysis = getAnalysis(data.name);
  const { title, columns } = analysis.describe(parameters as OwnOptions);
  const formatted = formatColumns(columns, rows);
  const facts = reason ? [] : (analysis.listFacts?.(data.summary) ?? []);
  const shown = data.truncated
    ? `${formatNumber(rows.length)} of ${formatNumber(data.count)} rows shown; --limit all shows them all. `
    : "";
  return [
    terminal.style("bold", title),
    terminal.facts(facts.map(([label, value]) => [label, value === null ? null : formatValue(value)])),
    terminal.table(
      formatted.map(({ title, isNumeric, isText }) => ({ title, right: isNumeric, elastic: isText })),
      rows.map((_, at) => formatted.map(({ cells }) => cells[at])),
    ),
    reason && terminal.paragraph(reason),
    terminal.paragraph(`${shown}${describeCoverage(data.coverage, parameters)} ${describeParameters(parameters)}`),
    terminal.next(terminal.commandLine("export", "--format", "report")),
  ];
};
