import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Stage } from "../../../domain/records/decision.js";
import type { Choice } from "../../../domain/screening/votes.js";
import type { OwnVote } from "../../../service/screening/page/ports.js";
import { KeyButton } from "../key.js";
import { useKeys } from "../state/use-keys.js";
import { MOST_NUMBERED, ReasonDialog } from "./reason-dialog.js";

type Props = { stage: Stage; reasons: string[]; onVote(vote: Omit<OwnVote, "note">): void };

type Action = { label: string; key: string; style?: Choice; act(): void };

/** The buttons and keys for voting. At full text, excluding always asks for a reason, which PRISMA needs. */
export function VoteButtons({ stage, reasons, onVote }: Props): VNode {
  const [isAskingReason, setAskingReason] = useState(false);
  const isFullText = stage === "fulltext";
  const askReason = (): void => setAskingReason(true);
  function vote(choice: Choice, reason: string | null = null, at = stage): void {
    setAskingReason(false);
    onVote({ choice, reason, stage: at });
  }
  const actions: Action[] = [
    { label: "Include", key: "i", style: "accepted", act: () => vote("accepted") },
    { label: "Maybe", key: "m", style: "maybe", act: () => vote("maybe") },
    { label: "Exclude", key: "e", style: "rejected", act: isFullText ? askReason : () => vote("rejected") },
    isFullText
      ? { label: "Not retrieved", key: "x", act: () => vote("rejected", null, "retrieval") }
      : { label: "Reason…", key: "r", act: askReason },
  ];
  useKeys({
    r: askReason,
    ...Object.fromEntries(
      reasons.slice(0, MOST_NUMBERED).map((reason, at) => [at + 1, () => vote("rejected", reason)]),
    ),
    ...Object.fromEntries(actions.map(({ key, act }) => [key, act])),
  });
  return (
    <div class="votes">
      {actions.map(({ label, key, style, act }) => (
        <KeyButton key={key} label={label} shortcut={key} style={style} onClick={act} />
      ))}
      {isAskingReason && (
        <ReasonDialog
          reasons={reasons}
          onChoose={(reason) => vote("rejected", reason)}
          onClose={() => setAskingReason(false)}
        />
      )}
    </div>
  );
}
