import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { formatCount, formatPercent } from "../../../domain/common/text.js";
import { renderDiagram } from "../../../exports/prisma/diagram.js";
import type { RecallCounts } from "../../../service/screening/page/ports.js";
import { read } from "../state/api.js";
import { useSession } from "../state/session.js";
import { useLoad } from "../state/use-load.js";
import { Waiting } from "./placeholder.js";
import { RecallChart } from "./recall-chart.js";
import { type StageCounts, StageProgress } from "./stage-progress.js";

const REFRESH_MS = 10_000;

async function loadProgress(): Promise<{ stages: StageCounts[]; curve: RecallCounts; diagram: string }> {
  const [curve, prisma, ...stages] = await Promise.all([
    read<RecallCounts>("page recall"),
    read<Parameters<typeof renderDiagram>[0]>("read prisma"),
    read<StageCounts>("read progress", { stage: "screening" }),
    read<StageCounts>("read progress", { stage: "fulltext" }),
  ]);
  return { stages, curve, diagram: renderDiagram(prisma) };
}

function describeStopping({ pending, conflicts, stopping }: StageCounts): [answer: string, explanation: string] {
  const { recall, confidence, p, can_stop } = stopping;
  if (pending === 0) return ["Screening is complete.", "Every paper is decided."];
  if (p === null) return ["Not yet.", "The test can say nothing until a paper has been included."];
  const claim = `with ${formatPercent(confidence)} confidence that you have found at least ${formatPercent(recall)} of the relevant papers`;
  const figure = p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`;
  if (!can_stop)
    return ["Not yet.", `The test cannot say ${claim} (${figure}). It needs a longer run with few or none included.`];
  const first = conflicts > 0 ? `Settle the ${formatCount(conflicts, "conflict")} first. Then ` : "";
  return ["Yes.", `The test says ${claim} (${figure}). ${first}b2g curate stop sets the unread papers aside.`];
}

/** The diagram's words in reading order, for people who cannot see it. */
function listDiagramText(diagram: string): string {
  const texts = new DOMParser().parseFromString(diagram, "image/svg+xml").querySelectorAll("text");
  return Array.from(texts, (text) => text.textContent).join(" ");
}

/** How far the review is. It refreshes itself, to follow other people's work. */
export function ProgressView(): VNode {
  const { log } = useSession();
  const loading = useLoad(loadProgress, log.unsaved.value.length === 0);
  useEffect(() => {
    const timer = setInterval(
      () => !document.hidden && loading.reload(),
      REFRESH_MS + 3 * (performance.now() - loading.loadedAt),
    );
    return () => clearInterval(timer);
  }, [loading]);
  if (!loading.data || loading.problem) return <Waiting {...loading} />;
  const { stages, curve, diagram } = loading.data;
  const [answer, explanation] = describeStopping(stages[0]);
  return (
    <div class="page dashboard">
      {stages.map((progress) => (
        <StageProgress key={progress.stage} progress={progress} />
      ))}
      <section class="card">
        <h2>Recall curve</h2>
        <RecallChart curve={curve} />
      </section>
      <section class="card">
        <h2>May screening stop?</h2>
        <p class="answer">{answer}</p>
        <p>{explanation}</p>
        <p class="faint">The test assumes that papers were read best first, as this page shows them, or at random.</p>
      </section>
      <section class="card wide">
        <h2>PRISMA flow diagram</h2>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
        <div class="diagram" tabIndex={0}>
          <img src={`data:image/svg+xml,${encodeURIComponent(diagram)}`} alt={listDiagramText(diagram)} />
        </div>
      </section>
    </div>
  );
}
