import { type ComponentChildren, Fragment, type VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Stage } from "../../../domain/records/decision.js";
import type { Protocol } from "../../../domain/screening/protocol.js";
import type { OwnVote, PagePaper } from "../../../service/screening/page/ports.js";
import { useSession } from "../state/session.js";
import { useKeys } from "../state/use-keys.js";
import { Criteria } from "./criteria.js";
import { Fields } from "./fields.js";
import { Note, takeNote } from "./note.js";
import { PaperText } from "./paper-text.js";
import { Tags } from "./tags.js";
import { VoteButtons } from "./vote-buttons.js";

type Props = {
  paper: PagePaper;
  stage: Stage;
  protocol: Protocol;
  onVote(vote: OwnVote): void;
  /** Shown above the paper, below the criteria, and beside the vote buttons. */
  lead: ComponentChildren;
  extra?: ComponentChildren;
  footer: ComponentChildren;
};

const focusOn = (id: string) => (): void => document.getElementById(id)?.focus();

/** One paper with all that is needed to vote on it. */
export function PaperScreen({ paper, stage, protocol, onVote, lead, extra, footer }: Props): VNode {
  const session = useSession();
  useKeys({ n: focusOn("note"), t: focusOn("tag") });
  useLayoutEffect(() => void scrollTo(0, 0), [paper.id]);
  return (
    <>
      <div class="screen">
        <div>
          {lead}
          <PaperText paper={paper} terms={protocol.highlight} />
        </div>
        <div class="side">
          <Criteria protocol={protocol} />
          <Fragment key={paper.id}>
            {stage === "fulltext" && <Fields paper={paper} fields={protocol.fields} />}
            {extra}
            <Note paper={paper} stage={stage} />
            <Tags paper={paper} />
          </Fragment>
        </div>
      </div>
      <div class="action-bar">
        <VoteButtons
          stage={stage}
          reasons={protocol.reasons}
          onVote={(vote) => onVote({ ...vote, note: takeNote(session, stage, paper.id) })}
        />
        <div class="last">{footer}</div>
      </div>
    </>
  );
}
