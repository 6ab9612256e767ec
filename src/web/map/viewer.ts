import type { Drawing } from "../../exports/map/drawing.js";
import type { Details, PageData } from "../../exports/map/page-data.js";
import { action, byId, fill, h } from "../common/dom.js";
import { BY_CLUSTER, colouringsOf } from "./colouring.js";
import { type Actions, legendPanel, listPanel, nodePanel } from "./panels.js";
import type { Scene } from "./scene.js";
import { SearchIndex } from "./search.js";
import { hasWebGl, Stage } from "./stage.js";
import { clusterTable } from "./tables.js";

/** Keeps the controls, the map, the panel and the cluster table showing the same thing. */
export class Viewer implements Actions {
  private readonly search = byId<HTMLInputElement>("search");
  private readonly colourBy = byId<HTMLSelectElement>("colour");
  private readonly details: Map<string, Details>;
  private readonly index: SearchIndex;
  private readonly stage?: Stage;
  private scene: Scene;

  constructor(private readonly data: PageData) {
    this.details = new Map(data.details);
    this.index = new SearchIndex(this.details);
    this.scene = { drawing: data.drawings[0], colouring: BY_CLUSTER };
    if (hasWebGl()) this.stage = new Stage((node) => (node === undefined ? this.clear() : this.describe(node)));
    byId("no-webgl").hidden = this.stage !== undefined;
    byId("zoom").hidden = this.stage === undefined;

    const tabs = data.drawings.map((drawing) =>
      h("button", { type: "button", className: "tab", onclick: () => this.open(drawing) }, drawing.wording.title),
    );
    fill(byId("networks"), ...tabs);
    this.colourBy.onchange = () => {
      this.chooseColouring();
      this.stage?.show(this.scene);
    };
    this.search.oninput = () => this.find(this.search.value);
    this.search.onkeydown = ({ key }) => {
      if (key === "Enter" && this.search.value) byId("panel").querySelector<HTMLElement>(".rows button")?.click();
    };
    document.onkeyup = ({ key }) => {
      if (key === "Escape") this.clear();
    };
    this.open(data.drawings[0]);
  }

  selectNode(node: number): void {
    this.describe(node);
    this.reveal();
  }

  selectCluster(cluster: number): void {
    const { drawing } = this.scene;
    const members = [...drawing.nodes.keys()].filter((at) => drawing.nodes[at].cluster === cluster);
    const label = drawing.clusters.find((named) => named.cluster === cluster)?.label;
    this.show({ lit: new Set(members) }, listPanel(`${cluster} · ${label}`, members, drawing, this));
    this.reveal();
  }

  /** On the first map that has it: that of coupling, whose clusters the reading order names. */
  selectPaper(id: string): void {
    const placeIn = ({ nodes }: Drawing): number => nodes.findIndex((node) => node.id === id);
    const drawing = this.data.drawings.find((candidate) => placeIn(candidate) >= 0);
    if (!drawing) return;
    if (drawing !== this.scene.drawing) this.open(drawing);
    this.describe(placeIn(drawing));
    this.reveal();
  }

  clear(): void {
    this.search.value = "";
    this.show({}, legendPanel(this.scene.drawing, this));
  }

  private open(drawing: Drawing): void {
    this.scene = { drawing, colouring: BY_CLUSTER };
    for (const [at, tab] of [...byId("networks").children].entries()) {
      tab.ariaPressed = String(this.data.drawings[at] === drawing);
    }
    const colourings = colouringsOf(drawing);
    for (const option of this.colourBy.options) option.disabled = !colourings[option.value];
    if (!colourings[this.colourBy.value]) this.colourBy.value = "cluster";
    fill(byId("caption"), `${drawing.caption} Size: ${drawing.wording.weight.toLowerCase()}.`);
    fill(byId("cluster-table"), ...clusterTable(drawing, this));
    this.chooseColouring();
    this.find(this.search.value);
  }

  private chooseColouring(): void {
    const colouring = colouringsOf(this.scene.drawing)[this.colourBy.value] ?? BY_CLUSTER;
    this.scene = { ...this.scene, colouring };
    fill(byId("key"), ...colouring.key());
  }

  private find(query: string): void {
    const { drawing } = this.scene;
    if (query.trim() === "") {
      this.show({}, legendPanel(drawing, this));
      return;
    }
    const found = this.index.matches(drawing, query);
    const others = found.length > 0 ? [] : this.data.drawings;
    const elsewhere = others.flatMap((other) => {
      const count = this.index.matches(other, query).length;
      return count > 0
        ? h(
            "p",
            {},
            action(() => this.open(other), `${count} on ${other.wording.title} →`),
          )
        : [];
    });
    this.show({ lit: new Set(found) }, [...listPanel(`Search: ${query}`, found, drawing, this), ...elsewhere]);
  }

  private describe(selected: number): void {
    const { drawing } = this.scene;
    const node = drawing.nodes[selected];
    const lit = new Set([selected, ...node.neighbours.map(([other]) => other)]);
    this.show({ selected, lit }, nodePanel(this.details.get(node.id) ?? { title: node.name }, node, drawing, this));
  }

  private show({ selected, lit }: Pick<Scene, "selected" | "lit">, panel: HTMLElement[]): void {
    this.scene = { ...this.scene, selected, lit };
    this.stage?.show(this.scene);
    fill(byId("panel"), ...panel);
    byId("panel").scrollTop = 0;
  }

  /** After a choice from a list, the eye and the keyboard both go to its result. */
  private reveal(): void {
    this.stage?.focus();
    byId("map").scrollIntoView({ block: "nearest" });
    byId("panel").querySelector("h2")?.focus({ preventScroll: true });
  }
}
