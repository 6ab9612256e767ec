import { expect, test } from "vitest";
import { toPlainText } from "../../../src/domain/common/markup.js";

test.each([
  ["Caf&eacute; &beta;-cells", "Café β-cells"],
  ["&Delta; and &delta;, m&sup2;", "Δ and δ, m²"],
  ["1990&#150;1995", "1990–1995"],
  ["Caf&amp;eacute;", "Café"],
  ["&lt;i&gt;Sphagnum&lt;/i&gt;", "Sphagnum"],
  ["R&Amp;D&NBSP;&Lt; 5%", "R&D < 5%"],
  ["&#55349;&#56476; &#xD835;&#xDC9C; &#x1D49C;", "𝒜 𝒜 𝒜"],
  ["R&D; AT&T; ?a=1&copy=2", "R&D; AT&T; ?a=1&copy=2"],
  ["p < 0.05 <script>", "p < 0.05 <script>"],
  [" &nbsp; ", undefined],
])("%j is cleaned to %j", (text, expected) => expect(toPlainText(text)).toBe(expected));
