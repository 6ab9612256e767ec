import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { formatCount, formatNumber } from "../../../domain/common/text.js";
import type { PagePaper } from "../../../service/screening/page/ports.js";
import { KeyButton } from "../key.js";
import { describeVote, formatTitle } from "../labels.js";
import { getDraftKey } from "../paper/note.js";
import { PaperScreen } from "../paper/paper-screen.js";
import type { PaperQueue } from "../state/paper-queue.js";
import { useSession } from "../state/session.js";
import { store } from "../state/storage.js";
import { useKeys } from "../state/use-keys.js";
import { Placeholder, Waiting } from "./placeholder.js";

/** `whenDone` says what to do once no paper is left. */
type Props = { queue: PaperQueue; whenDone: string; renderExtra?(paper: PagePaper): VNode };

/** The screening view: one paper at a time, best first. */
export function QueueView({ queue, whenDone, renderExtra }: Props): VNode {
  const session = useSession();
  const [loaded, paper, remaining] = [queue.loaded.value, queue.current.value, queue.remaining.value];
  const last = queue.history.value.at(-1);
  function undo(): void {
    // The note comes back as a draft, so that it is not lost with the vote.
    if (last) store(getDraftKey(session, queue.stage, last.shown.paper.id), last.vote.note ?? "");
    queue.undo();
  }
  useEffect(() => queue.start(), [queue]);
  useKeys({ u: undo });

  const lastVote = last && (
    <>
      <KeyButton label="Undo" shortcut="u" onClick={undo} />
      <span class={`badge ${last.vote.choice}`}>{describeVote(last.vote)}</span>
      <bdi class="faint">{formatTitle(last.shown.paper)}</bdi>
    </>
  );
  if (!loaded || (!paper && remaining > 0)) return <Waiting problem={queue.problem.value} />;
  if (!paper) {
    return (
      <Placeholder title={loaded.total === 0 ? "No paper has reached this stage" : "No paper is waiting for your vote"}>
        {loaded.total > 0 && <p>{whenDone}</p>}
        <div class="last">{lastVote}</div>
      </Placeholder>
    );
  }
  const lead = (
    <div class="lead">
      <progress aria-label="Papers that no longer need your vote" max={loaded.total} value={loaded.total - remaining} />
      <span>
        {formatNumber(remaining)} of {formatCount(loaded.total, "paper")} left
      </span>
      <span class="unseen" role="status">
        {last && `${describeVote(last.vote)}. `}Now: {formatTitle(paper)}
      </span>
    </div>
  );
  return (
    <PaperScreen
      paper={paper}
      stage={queue.stage}
      protocol={loaded.protocol}
      onVote={(vote) => queue.vote(vote)}
      lead={lead}
      extra={renderExtra?.(paper)}
      footer={lastVote}
    />
  );
}
