// Lets the user set the inputs of a controller step by step, and shows its outputs and its state.
import { createButton, createElement, isRepeatedClick, revealElements } from "../dom";
import { type ControllerStep, type ControllerTable, findStep } from "./controller-table";
import type { Figure } from "./figure";

function createInputToggle(name: string): HTMLButtonElement {
  const toggle = createButton(
    name,
    () => (toggle.ariaPressed = String(toggle.ariaPressed !== "true")),
    "toggle",
  );
  toggle.ariaPressed = "false";
  return toggle;
}

function createSignalRow(direction: string, name: string, values: boolean[]): HTMLElement {
  const prefix = createElement("span", { className: "aside" }, `${direction} `);
  return createElement(
    "tr",
    {},
    createElement("th", { scope: "row" }, prefix, name),
    ...values.map((value) =>
      createElement("td", { className: value ? "high" : "" }, value ? "1" : "0"),
    ),
  );
}

function createHistoryTable(table: ControllerTable, steps: ControllerStep[]): HTMLElement {
  const headings = ["Step", ...steps.keys()].map((text) =>
    createElement("th", { scope: "col" }, `${text}`),
  );
  const createRows = (direction: "input" | "output"): HTMLElement[] =>
    table[`${direction}s`].map((name, index) =>
      createSignalRow(
        direction,
        name,
        steps.map((step) => step[`${direction}Values`][index] ?? false),
      ),
    );
  return createElement(
    "table",
    { ariaLabel: "History" },
    createElement("thead", {}, createElement("tr", {}, ...headings)),
    createElement("tbody", {}, ...createRows("input"), ...createRows("output")),
  );
}

export class ControllerSimulator {
  private readonly table: ControllerTable;
  private readonly steps: ControllerStep[] = [];
  private readonly toggles: HTMLButtonElement[];
  private readonly undo = this.createActionButton("Undo", () => this.steps.pop());
  private readonly reset = this.createActionButton("Start again", () => this.steps.splice(0));
  private readonly history = createElement("div", { className: "scroll signals", tabIndex: 0 });
  private readonly status = createElement("p", { role: "status" });

  constructor(
    element: HTMLElement,
    private readonly figure: Figure | undefined,
  ) {
    this.table = JSON.parse(element.dataset.table ?? "") as ControllerTable;
    this.toggles = this.table.inputs.map(createInputToggle);
    const step = this.createActionButton("Take this step", () => this.steps.push(this.nextStep));
    step.className = "primary";
    element.append(
      createElement(
        "p",
        { className: "lead" },
        "Choose the inputs that are true. Once you violate an assumption, the outputs are arbitrary.",
      ),
      createElement(
        "div",
        { className: "row", role: "group", ariaLabel: "Inputs that are true" },
        ...this.toggles,
      ),
      createElement("div", { className: "row" }, step, this.undo, this.reset),
      this.history,
      this.status,
    );
    this.renderState();
  }

  private get state(): number {
    return this.steps.at(-1)?.target ?? 0;
  }

  private get nextStep(): ControllerStep {
    const inputValues = this.toggles.map(({ ariaPressed }) => ariaPressed === "true");
    return findStep(this.table, this.state, inputValues);
  }

  private createActionButton(label: string, editSteps: () => unknown): HTMLButtonElement {
    const button = createButton(label, (event) => {
      if (isRepeatedClick(event)) return;
      editSteps();
      this.renderState();
      revealElements(this.status);
      this.figure?.reveal();
      revealElements(button);
    });
    return button;
  }

  private formatOutputs({ outputValues }: ControllerStep): string {
    return this.table.outputs.filter((_, index) => outputValues[index]).join(", ") || "no output";
  }

  private renderState(): void {
    const lastStep = this.steps.at(-1);
    this.undo.ariaDisabled = this.reset.ariaDisabled = String(lastStep === undefined);
    this.history.replaceChildren(createHistoryTable(this.table, this.steps));
    this.history.scrollLeft = this.history.scrollWidth;
    this.status.textContent = lastStep
      ? `The controller set ${this.formatOutputs(lastStep)}, and is in state ${this.state}.`
      : "The controller is in state 0.";
    if (this.table.isMoore)
      this.status.append(
        ` Whatever you choose, it sets ${this.formatOutputs(this.nextStep)} next.`,
      );
    const edge = lastStep ? [`n${lastStep.source}->n${lastStep.target}`] : [];
    this.figure?.highlight([`n${this.state}`, ...edge]);
  }
}
