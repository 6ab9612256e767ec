import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "./dialog.js";
import { store } from "./state/storage.js";
import { areKeysOn, KEYS_OFF, useKeys } from "./state/use-keys.js";

const KEYS = [
  ["I", "Include"],
  ["M", "Maybe"],
  ["E", "Exclude"],
  ["R", "Exclude, and choose a reason"],
  ["1–9", "Exclude for that reason of the protocol"],
  ["X", "Not retrieved, at full text"],
  ["N", "Write a note; Enter ends it"],
  ["T", "Add a tag"],
  ["U", "Undo the last vote"],
  ["/", "Search the list"],
];

function switchKeys(isOn: boolean): void {
  areKeysOn.value = isOn;
  store(KEYS_OFF, isOn ? "" : "off");
}

/** The button and dialog that list the keys. */
export function Help(): VNode {
  const [isOpen, setOpen] = useState(false);
  useKeys({ "?": () => setOpen(true) });
  return (
    <>
      <button type="button" class="link keys" onClick={() => setOpen(true)}>
        Keys
      </button>
      {isOpen && (
        <Dialog title="Keys" onClose={() => setOpen(false)}>
          <ul class="key-list">
            {KEYS.map(([key, meaning]) => (
              <li key={key}>
                <span>
                  <kbd>{key}</kbd>
                </span>{" "}
                {meaning}
              </li>
            ))}
          </ul>
          <label class="row">
            <input
              type="checkbox"
              checked={areKeysOn.value}
              onChange={(event) => switchKeys(event.currentTarget.checked)}
            />
            Use these keys
          </label>
        </Dialog>
      )}
    </>
  );
}
