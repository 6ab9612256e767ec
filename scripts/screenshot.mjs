// Retakes docs/screening-page.png from the example. Run `npm run build` first.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { b2g, root } from "./b2g.mjs";
import { launchBrowser, startServer } from "./browser.mjs";
import { EXAMPLE_PROTOCOL } from "./example-protocol.mjs";

const folder = mkdtempSync(join(tmpdir(), "b2g-screenshot-"));
writeFileSync(join(folder, "protocol.yaml"), EXAMPLE_PROTOCOL);
const steps = [
  ["init", "--example", "--name", "Wandering Isles"],
  ["seed", "--equation", 'moonlight OR "full moon"'],
  ["curate", "protocol", "protocol.yaml"],
];
for (const step of steps) b2g(folder, step, { silent: true });

const [server, browser] = await Promise.all([startServer(folder, ["--by", "ana"]), launchBrowser({ webGl: false })]);
try {
  const page = await browser.newPage({ viewport: { width: 1120, height: 640 } });
  await page.goto(server.url);
  for (const key of "iii") await page.locator(".paper h2").press(key);
  await page.getByText("All saved").waitFor();
  await page.screenshot({ path: join(root, "docs", "screening-page.png") });
  console.log("Wrote docs/screening-page.png");
} finally {
  await Promise.all([browser.close(), server.stop()]);
  rmSync(folder, { recursive: true });
}
