import type { Drawing } from "../../exports/map/drawing.js";
import type { Details, PageData } from "../../exports/map/page-data.js";
import { action, byId, fill, h } from "../common/dom.js";
import { BY_CLUSTER, listColourings } from "./colouring.js";
import { hasWebGl, MapView } from "./map-view.js";
import { type Actions, renderLegendPanel, renderListPanel, renderNodePanel } from "./panels.js";
import type { Scene } from "./scene.js";
import { SearchIndex } from "./search.js";
import { renderClusterTable } from "./tables.js";

/** The page's controller. It keeps the controls, the map, the side panel and the cluster table in step. */
export class Viewer implements Actions {
  private readonly search = byId<HTMLInputElement>("search");
  private readonly colourBy = byId<HTMLSelectElement>("colour");
  private readonly details: Map<string, Details>;
  private readonly searchIndex: SearchIndex;
  private readonly mapView?: MapView;
  private scene: Scene;

  constructor(private readonly data: PageData) {
    this.details = new Map(data.details);
    this.searchIndex = new SearchIndex(this.details);
    this.scene = { drawing: data.drawings[0], colouring: BY_CLUSTER };
    if (hasWebGl()) this.mapView = new MapView((node) => (node === undefined ? this.clear() : this.showNode(node)));
    byId("no-webgl").hidden = this.mapView !== undefined;
    byId("zoom").hidden = this.mapView === undefined;

    const tabs = data.drawings.map((drawing) =>
      h("button", { type: "button", className: "tab", onclick: () => this.open(drawing) }, drawing.wording.title),
    );
    fill(byId("networks"), ...tabs);
    this.colourBy.onchange = () => {
      this.chooseColouring();
      this.mapView?.show(this.scene);
    };
    this.search.oninput = () => this.showMatches(this.search.value);
    this.search.onkeydown = ({ key }) => {
      if (key === "Enter" && this.search.value) byId("panel").querySelector<HTMLElement>(".rows button")?.click();
    };
    document.onkeyup = ({ key }) => {
      if (key === "Escape") this.clear();
    };
    this.open(data.drawings[0]);
  }

  selectNode(node: number): void {
    this.showNode(node);
    this.reveal();
  }

  selectCluster(cluster: number): void {
    const { drawing } = this.scene;
    const members = [...drawing.nodes.keys()].filter((index) => drawing.nodes[index].cluster === cluster);
    const label = drawing.clusters.find((named) => named.cluster === cluster)?.label;
    this.show({ highlighted: new Set(members) }, renderListPanel(`${cluster} · ${label}`, members, drawing, this));
    this.reveal();
  }

  /**
   * Selects a paper on the first map that has it. That is the coupling map, whose clusters the reading order refers to.
   */
  selectPaper(id: string): void {
    const findIndexIn = ({ nodes }: Drawing): number => nodes.findIndex((node) => node.id === id);
    const drawing = this.data.drawings.find((candidate) => findIndexIn(candidate) >= 0);
    if (!drawing) return;
    if (drawing !== this.scene.drawing) this.open(drawing);
    this.showNode(findIndexIn(drawing));
    this.reveal();
  }

  clear(): void {
    this.search.value = "";
    this.show({}, renderLegendPanel(this.scene.drawing, this));
  }

  private open(drawing: Drawing): void {
    this.scene = { drawing, colouring: BY_CLUSTER };
    for (const [index, tab] of [...byId("networks").children].entries()) {
      tab.ariaPressed = String(this.data.drawings[index] === drawing);
    }
    const colourings = listColourings(drawing);
    for (const option of this.colourBy.options) option.disabled = !colourings[option.value];
    if (!colourings[this.colourBy.value]) this.colourBy.value = "cluster";
    fill(byId("caption"), `${drawing.caption} Size: ${drawing.wording.weight.toLowerCase()}.`);
    fill(byId("cluster-table"), ...renderClusterTable(drawing, this));
    this.chooseColouring();
    this.showMatches(this.search.value);
  }

  private chooseColouring(): void {
    const colouring = listColourings(this.scene.drawing)[this.colourBy.value] ?? BY_CLUSTER;
    this.scene = { ...this.scene, colouring };
    fill(byId("key"), ...colouring.key());
  }

  private showMatches(query: string): void {
    const { drawing } = this.scene;
    if (query.trim() === "") {
      this.show({}, renderLegendPanel(drawing, this));
      return;
    }
    const found = this.searchIndex.matches(drawing, query);
    const others = found.length > 0 ? [] : this.data.drawings;
    const elsewhere = others.flatMap((other) => {
      const count = this.searchIndex.matches(other, query).length;
      return count > 0
        ? h(
            "p",
            {},
            action(() => this.open(other), `${count} on ${other.wording.title} →`),
          )
        : [];
    });
    this.show({ highlighted: new Set(found) }, [
      ...renderListPanel(`Search: ${query}`, found, drawing, this),
      ...elsewhere,
    ]);
  }

  private showNode(selected: number): void {
    const { drawing } = this.scene;
    const node = drawing.nodes[selected];
    const highlighted = new Set([selected, ...node.neighbours.map(([other]) => other)]);
    this.show(
      { selected, highlighted },
      renderNodePanel(this.details.get(node.id) ?? { title: node.name }, node, drawing, this),
    );
  }

  private show({ selected, highlighted }: Pick<Scene, "selected" | "highlighted">, panel: HTMLElement[]): void {
    this.scene = { ...this.scene, selected, highlighted };
    this.mapView?.show(this.scene);
    fill(byId("panel"), ...panel);
    byId("panel").scrollTop = 0;
  }

  /** After a choice from a list, brings the result into view and moves the keyboard focus to it. */
  private reveal(): void {
    this.mapView?.focus();
    byId("map").scrollIntoView({ block: "nearest" });
    byId("panel").querySelector("h2")?.focus({ preventScroll: true });
  }
}
