import type { PageData } from "../../exports/map/page-data.js";
import { byId, fill } from "../common/dom.js";
import { overviewCards } from "./overview.js";
import { readingTable } from "./tables.js";
import { Viewer } from "./viewer.js";

const data: PageData = JSON.parse(byId("data").textContent ?? "");
const viewer = new Viewer(data);
fill(byId("reading-table"), readingTable(data, viewer));
fill(byId("overview-cards"), ...overviewCards(data.overview));
