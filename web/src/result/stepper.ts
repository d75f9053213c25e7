// Steps through the evidence, and highlights each step in the picture.
import { createButton, findElements, createElement, revealElements } from "../dom";
import type { Figure } from "./figure";

// The number of each step, from 1. The `value` of the item `.rest` is that of the last omitted one.
function numberSteps(evidence: HTMLElement): Map<HTMLElement, number> {
  const numbers = new Map<HTMLElement, number>();
  let count = 0;
  for (const list of findElements(evidence, ".steps")) {
    const start = count;
    for (const item of findElements(list, ":scope > li")) {
      if (item.matches(".rest")) count = start + Number(item.getAttribute("value"));
      else numbers.set(item, ++count);
    }
  }
  return numbers;
}

export function addStepper(evidence: HTMLElement, figure: Figure | undefined): void {
  const numbers = numberSteps(evidence);
  const steps = [...numbers.keys()];
  const stepCount = [...numbers.values()].at(-1) ?? 0;
  if (steps.length === 0) return;
  const counter = createElement("span", { className: "aside", role: "status" });
  let current = 0;
  const selectStep = (index: number): void => {
    const step = steps[index];
    if (step === undefined) return;
    steps[current]?.removeAttribute("aria-current");
    current = index;
    step.ariaCurrent = "step";
    counter.textContent = `${numbers.get(step) ?? 0} of ${stepCount}`;
    back.ariaDisabled = String(index === 0);
    next.ariaDisabled = String(index === steps.length - 1);
    const { node = "", from = "" } = step.dataset;
    figure?.highlight([node, `${from}->${node}`]);
  };
  const createMoveHandler = (offset: number) => (): void => {
    selectStep(current + offset);
    revealElements(steps[current], controls);
    figure?.reveal();
  };
  const back = createButton("← Back", createMoveHandler(-1));
  const next = createButton("Next →", createMoveHandler(1));
  const controls = createElement("div", { className: "row" }, back, next, counter);
  for (const [index, step] of steps.entries())
    step.onclick = () => {
      selectStep(index);
      figure?.reveal();
    };
  if (figure)
    figure.createStepButtons = () => [
      createButton("← Back", createMoveHandler(-1)),
      createButton("Next →", createMoveHandler(1)),
    ];
  if (steps.length > 1) evidence.prepend(controls);
  selectStep(0);
}
