import type { VNode } from "preact";

/** Shows a control's key. Screen readers skip it, since they get the key from `aria-keyshortcuts`. */
export const Key = ({ name }: { name: string | number }): VNode => (
  <span aria-hidden="true">
    <kbd>{name}</kbd>
  </span>
);

type ButtonProps = { label: string; shortcut: string; style?: string; isBusy?: boolean; onClick(): void };

/** A button that shows its key. The view that has the button listens for the key. */
export const KeyButton = ({ label, shortcut, style, isBusy, onClick }: ButtonProps): VNode => (
  <button type="button" class={style} aria-disabled={isBusy} aria-keyshortcuts={shortcut} onClick={onClick}>
    {label} <Key name={shortcut.toUpperCase()} />
  </button>
);
