import { shorten } from "../../domain/common/text.js";
import type { Drawing } from "../../exports/map/drawing.js";
import type { Details, PageData } from "../../exports/map/page-data.js";
import { byId, fill, h } from "../common/dom.js";
import { listColourings } from "./colouring.js";
import { isolateText, renderAction, renderSwatch } from "./elements.js";
import { hasWebGl, MapView } from "./map-view.js";
import { renderLegendPanel, renderListPanel, renderNodePanel } from "./panels.js";
import type { Actions, Scene } from "./scene.js";
import { SearchIndex } from "./search.js";
import { renderClusterTable } from "./tables.js";
import { pushView, readEntry, readView, replaceView, type View } from "./view-history.js";

/** What a view highlights on the map, and the panel that goes with it. */
type Selection = Pick<Scene, "selected" | "highlighted"> & { panel: HTMLElement[] };

const LONGEST_BACK_LABEL = 40;

/**
 * The page's controller. Every action changes the view in the address, and `render` then makes the controls, the map
 * and the side panel show it.
 */
export class Viewer implements Actions {
  private readonly search = byId<HTMLInputElement>("search");
  private readonly colourBy = byId<HTMLSelectElement>("colour");
  private readonly panel = byId("panel");
  private readonly details: Map<string, Details>;
  private readonly searchIndex: SearchIndex;
  private readonly mapView?: MapView;
  private drawing: Drawing;

  constructor(private readonly data: PageData) {
    this.details = new Map(data.details);
    this.searchIndex = new SearchIndex(this.details);
    this.drawing = data.drawings[0];
    if (hasWebGl()) {
      this.mapView = new MapView((node) =>
        node === undefined ? this.clear() : this.go({ ...readView(), node: this.drawing.nodes[node].id }),
      );
    }
    byId("no-webgl").hidden = this.mapView !== undefined;
    byId("zoom").hidden = this.mapView === undefined;

    const tabs = data.drawings.map((drawing) =>
      h("button", { type: "button", className: "tab", onclick: () => this.open(drawing) }, drawing.wording.title),
    );
    fill(byId("networks"), ...tabs);
    this.colourBy.onchange = () => this.go({ ...readView(), colour: this.colourBy.value });
    this.search.oninput = () => this.showMatches();
    this.search.onkeydown = (event) => {
      if (event.key !== "Enter" || this.search.value.trim() === "") return;
      event.preventDefault();
      const [best] = this.searchIndex.matches(this.drawing, this.search.value);
      if (best !== undefined) this.selectNode(best);
    };
    document.onkeyup = ({ key }) => {
      if (key === "Escape") this.clear();
    };
    window.onpopstate = () => this.restore();
    this.showDrawing(this.drawing);
    this.restore();
  }

  selectNode(node: number): void {
    this.go({ ...readView(), node: this.drawing.nodes[node].id });
    this.reveal();
  }

  selectCluster(cluster: number): void {
    const { network, colour } = readView();
    this.go({ network, colour, cluster: String(cluster) });
    this.reveal();
  }

  /**
   * Selects a paper on the first map that has it. That is the coupling map, whose clusters the reading order refers to.
   */
  selectPaper(id: string): void {
    const drawing = this.data.drawings.find(({ nodes }) => nodes.some((node) => node.id === id));
    if (!drawing) return;
    this.go({ network: drawing.wording.title, colour: readView().colour, node: id });
    this.reveal();
  }

  listAll(listed: number): void {
    const { scrollTop } = this.panel;
    replaceView({ ...readView(), all: "1" });
    this.render(scrollTop);
    this.panel.querySelectorAll<HTMLElement>(".rows button")[listed].focus();
  }

  private clear(): void {
    const { network, colour } = readView();
    this.go({ network, colour });
  }

  private open({ wording }: Drawing): void {
    const { colour, search } = readView();
    this.go({ network: wording.title, colour, search });
  }

  /** All the keystrokes of one search make one entry in the history. */
  private showMatches(): void {
    const { network, colour, search, node } = readView();
    const view = { network, colour, search: this.search.value };
    if (search && !node) {
      replaceView(view);
      this.render();
    } else this.go(view);
  }

  private go(view: View): void {
    pushView(view, { name: this.panel.querySelector("h2")?.textContent ?? "", scrollTop: this.panel.scrollTop });
    this.render();
  }

  private restore(): void {
    this.render(readEntry().scrollTop);
    this.mapView?.focus();
  }

  private render(scrollTop = 0): void {
    const view = readView();
    const { drawings } = this.data;
    const drawing = drawings.find(({ wording }) => wording.title === view.network) ?? drawings[0];
    if (drawing !== this.drawing) this.showDrawing(drawing);
    const colourings = listColourings(drawing);
    const colouring = colourings.find(({ id }) => id === view.colour) ?? colourings[0];
    const scene = { drawing, colouring, listsAll: view.all !== undefined };
    const { panel, selected, highlighted } = this.select(view, scene);

    this.search.value = view.search ?? "";
    this.colourBy.value = colouring.id;
    document.querySelector("main")?.setAttribute("data-colour", colouring.id);
    fill(byId("key"), ...colouring.legend.map(({ colour, text }) => h("span", {}, renderSwatch(colour), text)));
    this.mapView?.show({ ...scene, selected, highlighted });
    fill(this.panel, highlighted && this.renderBackButton(), ...panel);
    this.panel.classList.toggle("results", view.search !== undefined && selected === undefined);
    this.panel.scrollTop = scrollTop;
  }

  private showDrawing(drawing: Drawing): void {
    this.drawing = drawing;
    for (const [index, tab] of [...byId("networks").children].entries()) {
      tab.ariaPressed = String(this.data.drawings[index] === drawing);
    }
    fill(this.colourBy, ...listColourings(drawing).map(({ id, title }) => h("option", { value: id }, title)));
    fill(byId("caption"), `${drawing.caption} Size: ${drawing.wording.weight.toLowerCase()}.`);
    fill(byId("cluster-table"), ...renderClusterTable(drawing, this));
  }

  private select({ node, search, cluster }: View, scene: Scene): Selection {
    const { nodes, clusters } = scene.drawing;
    const selected = nodes.findIndex(({ id }) => id === node);
    if (selected >= 0) {
      const chosen = nodes[selected];
      const details = this.details.get(chosen.id) ?? { title: chosen.name };
      const highlighted = new Set([selected, ...chosen.neighbours.map(([other]) => other)]);
      return { selected, highlighted, panel: renderNodePanel(details, chosen, scene, this) };
    }
    if (search?.trim()) {
      const found = this.searchIndex.matches(scene.drawing, search);
      const elsewhere = found.length > 0 ? [] : this.renderMatchesElsewhere(search);
      const list = renderListPanel(`Search: ${search}`, found, scene, this);
      return { highlighted: new Set(found), panel: [...list, ...elsewhere] };
    }
    const named = clusters.find((each) => String(each.cluster) === cluster);
    if (!named) return { panel: renderLegendPanel(scene, this) };
    const members = [...nodes.keys()].filter((index) => nodes[index].cluster === named.cluster);
    const list = renderListPanel(`${cluster} · ${named.label}`, members, scene, this);
    return { highlighted: new Set(members), panel: list };
  }

  private renderMatchesElsewhere(query: string): HTMLElement[] {
    return this.data.drawings.flatMap((other) => {
      const count = this.searchIndex.matches(other, query).length;
      const link = renderAction(() => this.open(other), `${count} on ${other.wording.title} →`);
      return count > 0 ? h("p", {}, link) : [];
    });
  }

  private renderBackButton(): HTMLElement {
    const { from } = readEntry();
    const onclick = (): void => (from ? history.back() : this.clear());
    const label = isolateText(shorten(from ?? "the whole map", LONGEST_BACK_LABEL));
    return h("button", { type: "button", className: "back", onclick }, "← Back to ", label);
  }

  /** After a choice from a list, brings the result into view and moves the keyboard focus to it. */
  private reveal(): void {
    this.mapView?.focus();
    byId("map").scrollIntoView({ block: "nearest" });
    this.panel.querySelector("h2")?.focus({ preventScroll: true });
  }
}
