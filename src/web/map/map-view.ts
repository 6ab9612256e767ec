import Graph from "graphology";
import Sigma from "sigma";
import { pathCurved } from "sigma/rendering";
import { clamp, computeBounds, findCentre } from "../../domain/networks/layout/geometry.js";
import type { Surface } from "../../exports/map/labels.js";
import { computeExtent } from "../../exports/map/style.js";
import { byId } from "../common/dom.js";
import { buildGraph } from "./graph.js";
import { formatFont, paintClusters, paintLabels, resetCanvas } from "./overlay.js";
import type { Scene } from "./scene.js";

const PAN_STEP = 0.12;
const CLOSEST_FOCUS = 0.5;
/** The smaller nodes get their labels when the user zooms in. */
const AREA_PER_LABEL = 9000;

export const hasWebGl = (): boolean => document.createElement("canvas").getContext("webgl2") !== null;

const getAnimationOptions = (): { duration: number } => ({
  duration: matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : 300,
});

const createSigma = (container: HTMLElement): Sigma =>
  new Sigma(new Graph(), container, {
    primitives: { edges: { paths: [pathCurved()] } },
    styles: {
      nodes: {
        x: { attribute: "x" },
        y: { attribute: "y" },
        size: { attribute: "size" },
        color: { attribute: "color" },
        cursor: "pointer",
      },
      edges: { size: { attribute: "size" }, color: { attribute: "color" }, opacity: { attribute: "opacity" } },
    },
    settings: {
      renderLabels: false,
      itemSizesReference: "positions",
      zoomToSizeRatioFunction: (ratio) => (ratio < 1 ? ratio ** 0.55 : ratio),
      enableCameraRotation: false,
      minCameraRatio: 0.05,
      maxCameraRatio: 1.5,
      minEdgeThickness: 0.6,
      nodePickingPadding: 3,
      stagePadding: 8,
      allowInvalidContainer: true,
    },
  });

/** The zoomable map. Sigma draws the nodes and links, above a canvas of cluster areas and below a canvas of labels. */
export class MapView {
  private readonly container = byId("stage");
  private readonly sigma = createSigma(this.container);
  private scene?: Scene;

  constructor(onSelect: (node?: number) => void) {
    const { sigma, container } = this;
    sigma.on("afterRender", () => this.paint());
    sigma.on("clickNode", ({ node }) => onSelect(Number(node)));
    sigma.on("clickStage", () => onSelect());
    sigma.on("enterNode", ({ node, event }) => this.showTip(Number(node), event.x, event.y));
    sigma.on("leaveNode", () => this.hideTip());
    sigma.getCamera().on("updated", () => this.hideTip());
    container.addEventListener("keydown", (event) => this.onKey(event));
    for (const button of byId("zoom").querySelectorAll("button")) button.onclick = this.getKeyActions()[button.value];
    new ResizeObserver(() => sigma.scheduleRefresh()).observe(container);
  }

  show(scene: Scene): void {
    const isNewMap = scene.drawing !== this.scene?.drawing;
    this.scene = scene;
    this.hideTip();
    const { left, right, top, bottom } = computeExtent(scene.drawing);
    this.sigma.setCustomBBox({ x: [left, right], y: [-bottom, -top] }).setGraph(buildGraph(scene));
    if (isNewMap) this.sigma.getCamera().cancelAnimation().setState({ x: 0.5, y: 0.5, ratio: 1 });
  }

  /** Moves the camera so that all highlighted nodes are in view. */
  focus(): void {
    if (!this.scene) return;
    const { drawing, highlighted } = this.scene;
    const whole = computeExtent(drawing);
    const part = highlighted?.size ? computeBounds(drawing.nodes.filter((_, index) => highlighted.has(index))) : whole;
    const share = Math.max(
      (part.right - part.left) / (whole.right - whole.left),
      (part.bottom - part.top) / (whole.bottom - whole.top),
    );
    const { x, y } = findCentre(part);
    const ratio = clamp(share * 1.25, CLOSEST_FOCUS, 1);
    void this.sigma
      .getCamera()
      .animate({ ...this.sigma.graphToFramedGraph({ x, y: -y }), ratio }, getAnimationOptions());
  }

  /** The camera movement for each keyboard key. The zoom buttons use the same keys as their values. */
  private getKeyActions(): Record<string, () => void> {
    const camera = this.sigma.getCamera();
    const pan = (right: number, up: number) => (): void => {
      const step = PAN_STEP * camera.ratio;
      camera.setState({ x: camera.x + right * step, y: camera.y + up * step });
    };
    return {
      ArrowLeft: pan(-1, 0),
      ArrowRight: pan(1, 0),
      ArrowUp: pan(0, 1),
      ArrowDown: pan(0, -1),
      "+": () => camera.zoomIn(getAnimationOptions()),
      "=": () => camera.zoomIn(getAnimationOptions()),
      "-": () => camera.zoomOut(getAnimationOptions()),
      "0": () => camera.reset(getAnimationOptions()),
    };
  }

  private onKey(event: KeyboardEvent): void {
    const move = this.getKeyActions()[event.key];
    if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    move();
  }

  private showTip(node: number, x: number, y: number): void {
    const tip = byId("tip");
    tip.textContent = this.scene?.drawing.nodes[node].name ?? "";
    tip.hidden = false;
    const left = Math.min(x + 14, this.container.clientWidth - tip.offsetWidth - 8);
    const top = Math.min(y + 16, this.container.clientHeight - tip.offsetHeight - 8);
    tip.style.transform = `translate(${left}px, ${top}px)`;
  }

  private hideTip(): void {
    byId("tip").hidden = true;
  }

  private paint(): void {
    const { sigma, scene } = this;
    if (!scene) return;
    const { width, height } = sigma.getDimensions();
    const bounds = { left: 0, top: 0, right: width, bottom: height };
    const context = resetCanvas(byId("labels"), bounds);
    const surface: Surface = {
      bounds,
      project: ({ x, y }) => sigma.graphToViewport({ x, y: -y }),
      radius: (radius) => sigma.scaleSize(radius),
      areaPerLabel: AREA_PER_LABEL,
      measureText(text, size, bold) {
        context.font = formatFont(size, bold);
        return context.measureText(text).width;
      },
    };
    paintClusters(resetCanvas(byId("cluster-areas"), bounds), scene, surface);
    paintLabels(context, scene, surface);
  }
}
