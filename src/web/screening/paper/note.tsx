// A note is saved with the vote. Until there is one, it is a draft in the browser's storage.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Stage } from "../../../domain/records/decision.js";
import type { PagePaper } from "../../../service/screening/page/ports.js";
import { Key } from "../key.js";
import { changeVote } from "../state/changes.js";
import { type Session, useSession } from "../state/session.js";
import { readStored, store } from "../state/storage.js";
import { leaveOnEnter } from "../state/use-keys.js";

const LONGEST_NOTE = 10_000;

export const getDraftKey = ({ prefix }: Session, stage: Stage, paper: string): string =>
  `${prefix}note:${stage}:${paper}`;

/** Returns the note that is typed in the box, for a vote, and removes its draft. */
export function takeNote(session: Session, stage: Stage, paper: string): string | null {
  store(getDraftKey(session, stage, paper), "");
  return document.querySelector<HTMLTextAreaElement>("#note")?.value.trim() || null;
}

export function Note({ paper, stage }: { paper: PagePaper; stage: Stage }): VNode {
  const session = useSession();
  const key = getDraftKey(session, stage, paper.id);
  const [text, setText] = useState(readStored(key) ?? paper.vote?.note ?? "");
  function keepDraft(typed: string): void {
    setText(typed);
    store(key, typed);
  }
  function saveIfVoted(): void {
    if (!paper.vote) return;
    const note = takeNote(session, stage, paper.id);
    if (note !== paper.vote.note) session.log.add(changeVote(paper, stage, { ...paper.vote, note }));
  }
  return (
    <div class="field">
      <label for="note">
        Note <Key name="N" />
      </label>
      <textarea
        id="note"
        aria-keyshortcuts="n"
        rows={2}
        dir="auto"
        maxLength={LONGEST_NOTE}
        placeholder="Saved with your vote"
        value={text}
        onInput={(event) => keepDraft(event.currentTarget.value)}
        onKeyDown={leaveOnEnter}
        onBlur={saveIfVoted}
      />
    </div>
  );
}
