import type { VNode } from "preact";

/** Shows a control's key. Screen readers skip it, since they get the key from `aria-keyshortcuts`. */
export const Key = ({ name }: { name: string | number }): VNode => (
  <span aria-hidden="true">
    <kbd>{name}</kbd>
  </span>
);
