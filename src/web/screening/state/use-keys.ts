import { signal } from "@preact/signals";
import type { TargetedKeyboardEvent } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { readStored } from "./storage.js";

export const KEYS_OFF = "b2g:keys-off";
/** People who dictate, or use a screen reader's own keys, can turn the single-key shortcuts off. */
export const areKeysOn = signal(readStored(KEYS_OFF) === undefined);

/**
 * Runs an action when its key is pressed, unless the person is typing or a dialog is open. A key that is held down
 * acts once, so that it cannot vote on papers unread.
 */
export function useKeys(actions: Record<string, (() => void) | false | undefined>): void {
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const target = event.target as HTMLElement;
      if (target.matches("input, textarea, select")) {
        if (event.key === "Escape") target.blur();
        return;
      }
      const act = actions[event.key.toLowerCase()];
      const isModified = event.ctrlKey || event.metaKey || event.altKey;
      if (!act || isModified || event.repeat || !areKeysOn.value || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      act();
    }
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  });
}

/** Makes Enter leave a text box, which saves what was typed. Shift+Enter still starts a new line in a note. */
export function leaveOnEnter(event: TargetedKeyboardEvent<HTMLElement>): void {
  const startsLine = event.shiftKey && event.currentTarget.matches("textarea");
  if (event.key !== "Enter" || event.isComposing || startsLine) return;
  event.preventDefault();
  event.currentTarget.blur();
}
