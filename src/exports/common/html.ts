// What the HTML pages that carry their own script and data share.

import { hash } from "node:crypto";

/** The source by which a Content Security Policy allows exactly this inline script or style sheet. */
export const toHashSource = (text: string): string => `'sha256-${hash("sha256", text, "base64")}'`;

/** JSON for a script element. `<` is escaped, so that no text can close the element or open a comment in it. */
export const toEmbeddedJson = (data: object): string => JSON.stringify(data).replaceAll("<", "\\u003c");
