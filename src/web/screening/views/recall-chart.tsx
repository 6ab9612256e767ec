import type { VNode } from "preact";
import { formatCount, formatNumber } from "../../../domain/common/text.js";
import type { RecallCounts } from "../../../service/screening/page/ports.js";

const PLOT = { left: 46, right: 410, top: 12, bottom: 190 };

/** Included papers against papers read. The curve flattens when few relevant papers are left. */
export function RecallChart({ curve: { read, found } }: { curve: RecallCounts }): VNode {
  if (read === 0) return <p class="faint">The curve appears once papers have been decided.</p>;
  const { left, right, top, bottom } = PLOT;
  const toX = (papers: number): string => (left + ((right - left) * papers) / read).toFixed(1);
  const toY = (included: number): string => (bottom - ((bottom - top) * included) / (found.length || 1)).toFixed(1);
  const line = `M${left} ${bottom}${found.map((position, at) => `H${toX(position)}V${toY(at + 1)}`).join("")}H${right}`;
  const summary = `${formatNumber(found.length)} included among ${formatCount(read, "paper")} read`;
  const sinceLast = found.length > 0 ? `, and none among the last ${formatNumber(read - found[found.length - 1])}` : "";
  return (
    <figure>
      <svg class="chart" viewBox="0 0 420 224" role="img" aria-label={`Recall curve: ${summary}`}>
        <path class="area" d={`${line}V${bottom}Z`} />
        <path class="axis" d={`M${left} ${top}V${bottom}H${right}`} />
        <path class="line" d={line} />
        <g text-anchor="end">
          <text x={left - 8} y={top + 5}>
            {formatNumber(found.length || 1)}
          </text>
          <text x={left - 8} y={bottom + 4}>
            0
          </text>
          <text x={right} y={bottom + 18}>
            {formatNumber(read)}
          </text>
        </g>
        <g text-anchor="middle">
          <text x={(left + right) / 2} y={bottom + 26}>
            Papers read
          </text>
          <text transform={`translate(20 ${(top + bottom) / 2}) rotate(-90)`}>Included</text>
        </g>
      </svg>
      <figcaption class="faint">
        {summary}
        {found.at(-1) !== read && sinceLast}.
      </figcaption>
    </figure>
  );
}
