// Shows, beside a graph, the entry of the node that was chosen in it.
import { findElements, createElement } from "../dom";
import { typesetAll } from "./maths";

const DRAG_PIXELS = 5;

export function findLinkTarget(link: Element): HTMLElement | null {
  const href = link.getAttribute("href") ?? link.getAttribute("xlink:href") ?? "";
  return href.startsWith("#") ? document.getElementById(href.slice(1)) : null;
}

export function createInspector(canvas: HTMLElement): HTMLElement {
  const inspector = createElement("ul", { className: "inspector", ariaLive: "polite" });
  let pressed = { x: 0, y: 0 };
  canvas.addEventListener("pointerdown", ({ x, y }) => (pressed = { x, y }), { capture: true });
  canvas.addEventListener("click", (event) => {
    const link = (event.target as Element).closest("a");
    const entry = link && findLinkTarget(link)?.cloneNode(true);
    if (!(entry instanceof HTMLElement)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.detail > 0 && Math.hypot(event.x - pressed.x, event.y - pressed.y) > DRAG_PIXELS)
      return;
    for (const node of findElements(canvas, ".lit")) node.classList.remove("lit");
    link?.closest(".node")?.classList.add("lit");
    entry.removeAttribute("id");
    inspector.replaceChildren(entry);
    typesetAll(inspector);
    inspector.scrollIntoView({ block: "nearest" });
  });
  return inspector;
}
