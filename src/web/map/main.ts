// The entry point of the map page's script. It reads the data embedded in the page and fills in each section.
import type { PageData } from "../../exports/map/page-data.js";
import { byId, fill } from "../common/dom.js";
import { renderOverviewCards } from "./overview.js";
import { renderReadingTable } from "./tables.js";
import { Viewer } from "./viewer.js";

const data: PageData = JSON.parse(byId("data").textContent ?? "");
const viewer = new Viewer(data);
fill(byId("reading-table"), renderReadingTable(data, viewer));
fill(byId("overview-cards"), ...renderOverviewCards(data.overview));

// Following a link to a section would replace the view in the address, so scroll to the section instead.
for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
  link.onclick = (event) => {
    event.preventDefault();
    const section = byId(link.hash.slice(1));
    section.scrollIntoView();
    section.querySelector("h2")?.focus({ preventScroll: true });
  };
}
