// An image over the whole window, with pan and zoom. Esc closes it, as it does any dialog.
import Panzoom from "@panzoom/panzoom";
import { createButton, createElement } from "../dom";
import { createInspector } from "./inspector";

const PAN_PIXELS = 80;

export function showFullScreen(image: SVGSVGElement, controls: HTMLElement[]): void {
  const sheet = createElement("div", { className: "sheet" }, image.cloneNode(true));
  const canvas = createElement("div", { className: "canvas", tabIndex: 0, autofocus: true }, sheet);
  const dialog = createElement("dialog", { ariaLabel: "The picture in full screen" }, canvas);
  document.body.append(dialog);
  const view = Panzoom(sheet, { canvas: true, minScale: 0.3, maxScale: 80, cursor: "grab" });
  const pan = (x: number, y: number) => (): void => {
    const step = PAN_PIXELS / view.getScale();
    view.pan(x * step, y * step, { relative: true });
  };
  const zoomIn = (): void => void view.zoomIn({ animate: false });
  const zoomOut = (): void => void view.zoomOut({ animate: false });
  const fit = (): void => void view.reset({ animate: false });
  const keys: Record<string, () => void> = {
    "+": zoomIn,
    "=": zoomIn,
    "-": zoomOut,
    "0": fit,
    ArrowLeft: pan(1, 0),
    ArrowRight: pan(-1, 0),
    ArrowUp: pan(0, 1),
    ArrowDown: pan(0, -1),
  };
  dialog.prepend(
    createElement(
      "div",
      { className: "row" },
      createElement(
        "span",
        { className: "aside" },
        "Drag or arrows to move; wheel, + and − to zoom",
      ),
      ...controls,
      createButton("Zoom in", zoomIn),
      createButton("Zoom out", zoomOut),
      createButton("Fit", fit),
      createButton("Close (Esc)", dialog.close.bind(dialog, "")),
    ),
  );
  dialog.append(createInspector(canvas));
  canvas.addEventListener("wheel", (event) => void view.zoomWithWheel(event), { passive: false });
  dialog.onkeydown = (event) => {
    if (!event.ctrlKey && !event.metaKey) keys[event.key]?.();
  };
  dialog.onclose = () => {
    view.destroy();
    dialog.remove();
  };
  dialog.showModal();
}
