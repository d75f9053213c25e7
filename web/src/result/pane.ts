// The container of one result. The core writes its markup, with all text escaped, and this adds behaviour.
import { findElements, createElement } from "../dom";
import { ControllerSimulator } from "./controller-simulator";
import { Figure } from "./figure";
import { typesetAll } from "./maths";
import { addStepper } from "./stepper";
import { addTabs } from "./tabs";

export type Tone = "yes" | "no" | "no error" | "neutral";

export class Pane {
  readonly element = createElement("div");
  private discarded = new AbortController();

  clear(): void {
    this.discarded.abort();
    this.discarded = new AbortController();
    this.element.replaceChildren();
  }

  show(html: string): void {
    this.clear();
    const { element } = this;
    element.innerHTML = html;
    const figures = findElements(element, "figure").map(
      (one) => new Figure(one, this.discarded.signal),
    );
    const drawShown = (): void => {
      for (const figure of figures) {
        if (!figure.element.closest(".card[hidden]")) figure.start();
      }
    };
    for (const group of findElements(element, "[data-tabs]")) addTabs(group, drawShown);
    drawShown();
    const findFigureBeside = ({ parentElement }: HTMLElement): Figure | undefined =>
      figures.find((one) => one.element.parentElement === parentElement);
    for (const evidence of findElements(element, ".evidence"))
      addStepper(evidence, findFigureBeside(evidence));
    for (const simulator of findElements(element, ".simulator"))
      new ControllerSimulator(simulator, findFigureBeside(simulator));
    // After the figures have sent their graphs to the worker, so that both run in parallel.
    queueMicrotask(() => {
      typesetAll(element);
    });
  }

  // Instead of a result, or above a partial result.
  showBanner(headline: string, text: string, tone: Tone, ...details: Node[]): void {
    const className = `verdict ${tone}`;
    this.element.prepend(
      createElement(
        "header",
        { className },
        createElement("h2", {}, headline),
        createElement("p", {}, text),
        ...details,
      ),
    );
  }
}
