// An image with its buttons. A graph comes as DOT, and is laid out when it is first shown.
import {
  createButton,
  downloadText,
  findElement,
  findElements,
  createElement,
  revealElements,
} from "../dom";
import { showFullScreen } from "./full-screen";
import { createInspector } from "./inspector";
import { computeLayout, getCachedLayout } from "./layout";

// An image scrolls rather than shrink further, which would make its text unreadable.
const MIN_SCALE = 0.6;

function uniteRectangles(a: DOMRect, b: DOMRect): DOMRect {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return new DOMRect(x, y, Math.max(a.right, b.right) - x, Math.max(a.bottom, b.bottom) - y);
}

export class Figure {
  // For full screen, if evidence can be stepped through on it.
  createStepButtons = (): HTMLElement[] => [];
  private readonly canvas: HTMLElement;
  private readonly tools = createElement("div", { className: "row tools" });
  private readonly imageButtons: HTMLButtonElement[];
  private svg = "";
  private isBrief: boolean;
  private isStarted = false;
  private drawing = new AbortController();
  private highlightedNames: string[];

  constructor(
    readonly element: HTMLElement,
    discarded: AbortSignal,
  ) {
    const { name = "picture", dot, briefDot, startsBrief } = element.dataset;
    this.canvas = findElement(element, ".canvas");
    this.isBrief = startsBrief !== undefined;
    this.highlightedNames = element.parentElement?.dataset.lit?.split(" ") ?? [];
    this.imageButtons = [
      createButton("Full screen", () => {
        const image = this.canvas.querySelector("svg");
        if (image) showFullScreen(image, this.createStepButtons());
      }),
      createButton("SVG", () => {
        downloadText(`${name}.svg`, this.svg);
      }),
    ];
    if (briefDot !== undefined) this.tools.append(this.createLabelSwitch());
    this.tools.append(...this.imageButtons);
    if (dot !== undefined) {
      this.tools.append(
        createButton("DOT", () => {
          downloadText(`${name}.dot`, this.dot);
        }),
      );
    }
    element.prepend(this.tools);
    element.append(createInspector(this.canvas));
    discarded.addEventListener("abort", () => {
      this.drawing.abort();
    });
    this.setSvg(dot === undefined ? this.canvas.innerHTML : "");
  }

  // A graph that is too large is replaced by a note, and is drawn only on request.
  start(): void {
    if (this.svg !== "") this.centreParts(this.isStarted ? ".node.lit" : ".marked");
    if (this.isStarted || this.svg !== "") return;
    this.isStarted = true;
    if (this.canvas.hasChildNodes()) this.addDrawButton("Draw it anyway");
    else void this.draw();
  }

  // `names` are the DOT identifiers of nodes and edges.
  highlight(names: string[]): void {
    this.highlightedNames = names;
    for (const canvas of [this.canvas, ...findElements(document, "dialog .canvas")]) {
      for (const part of findElements(canvas, "[data-part]"))
        part.classList.toggle("lit", names.includes(part.dataset.part ?? ""));
    }
    this.centreParts(".node.lit");
  }

  // Scrolls the window, unless the highlighted node is in it already.
  reveal(): void {
    const node = this.canvas.querySelector(".node.lit")?.getBoundingClientRect();
    if (node && (node.top < 0 || node.bottom > innerHeight)) revealElements(this.element);
  }

  // Scrolls the canvas to the last part that matches `selector`, and as many others as fit.
  private centreParts(selector: string): void {
    const frame = this.canvas.getBoundingClientRect();
    let area: DOMRect | undefined;
    for (const part of findElements(this.canvas, selector).reverse()) {
      const box = part.getBoundingClientRect();
      const union = uniteRectangles(area ?? box, box);
      if (!area || (union.width <= frame.width && union.height <= frame.height)) area = union;
    }
    if (area)
      this.canvas.scrollBy(
        area.x - frame.x - (frame.width - area.width) / 2,
        area.y - frame.y - (frame.height - area.height) / 2,
      );
  }

  private get dot(): string {
    return this.element.dataset[this.isBrief ? "briefDot" : "dot"] ?? "";
  }

  private createLabelSwitch(): HTMLElement {
    const box = createElement("input", { type: "checkbox", checked: !this.isBrief });
    box.onchange = () => {
      this.isBrief = !box.checked;
      void this.draw();
    };
    return createElement("label", { className: "flag" }, box, "Labels");
  }

  private addDrawButton(label: string): void {
    this.canvas.append(createButton(label, () => void this.draw()));
  }

  private async draw(): Promise<void> {
    this.drawing.abort();
    const drawing = (this.drawing = new AbortController());
    const stop = createButton("Stop", () => {
      drawing.abort();
      this.canvas.replaceChildren();
      this.addDrawButton("Draw the graph");
    });
    this.setSvg("");
    this.canvas.replaceChildren(createElement("p", { className: "waiting" }, "Drawing… ", stop));
    const svg = getCachedLayout(this.dot) ?? (await computeLayout(this.dot, drawing.signal));
    if (svg === undefined) return;
    this.canvas.innerHTML = svg || "Graphviz cannot lay this graph out here. Try the DOT file.";
    this.setSvg(svg);
    // Left where they are, Graphviz's own names would show as tooltips.
    for (const title of findElements(this.canvas, "g > title")) {
      title.parentElement?.setAttribute("data-part", title.textContent);
      title.remove();
    }
    this.highlight(this.highlightedNames);
  }

  private setSvg(svg: string): void {
    this.svg = svg.trim();
    for (const tool of this.imageButtons) tool.disabled = this.svg === "";
    const image = this.canvas.querySelector("svg");
    this.canvas.style.setProperty(
      "--min-width",
      `${MIN_SCALE * (image?.width.baseVal.value ?? 0)}px`,
    );
    this.canvas.style.setProperty(
      "--min-height",
      `${MIN_SCALE * (image?.height.baseVal.value ?? 0)}px`,
    );
  }
}
