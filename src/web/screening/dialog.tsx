import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

type Props = { title: string; onClose(): void; onKey?(event: KeyboardEvent): void; children: ComponentChildren };

/** A modal dialog, open for as long as it is rendered. The browser traps the focus, and gives it back afterwards. */
export function Dialog({ title, onClose, onKey, children }: Props): VNode {
  const element = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={element} aria-labelledby={id} onCancel={onClose} onKeyDown={onKey}>
      <h2 id={id}>{title}</h2>
      {children}
      <button type="button" class="link" onClick={onClose}>
        Close
      </button>
    </dialog>
  );
}
