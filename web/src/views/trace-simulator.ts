// The panes of the requirements view, and the buttons that add steps to its trace.
import { createElement, findElement, findElements, isRepeatedClick, revealElements } from "../dom";
import { isAnswered, type Result } from "../engine/protocol";
import { getTraceMembers, isTable } from "./trace-fields";
import { showTraceVerdict } from "./trace-verdict";
import { type ViewContext, getSyntaxMember, getTextMembers } from "./view";

// The automaton of more requirements at once is rarely readable.
const MAX_REQUIREMENTS_PER_AUTOMATON = 3;
const ALL = "";
const LOG_ADVICE =
  "Numbers and times need a log. Enter or open one as the trace, in CSV or JSON Lines.";

// A step to add, or how far to go back.
interface TraceEdit {
  step?: unknown[];
  back?: string;
}

export class TraceSimulator {
  private readonly picker = createElement("select", { ariaLabel: "Draw the automaton of" });
  private pickedName: string | undefined; // by the user
  private steps: string[][] | undefined;
  // A table that has a header and no row. It counts as an empty trace, to which steps can be added.
  private emptyTable = "";

  constructor(private readonly context: ViewContext) {
    const { output } = context;
    output.getPane("verdict");
    output.getPane("meaning");
    const simulation = output.getPane("simulation").element;
    output.getPane("picker");
    simulation.onclick = (event) => {
      const pressed = (event.target as Element).closest("button");
      if (pressed?.dataset.atom !== undefined)
        pressed.ariaPressed = String(pressed.ariaPressed !== "true");
      else if (pressed?.dataset.action !== undefined && !isRepeatedClick(event))
        this.handleAction(pressed.dataset.action, simulation);
    };
    this.picker.onchange = () => {
      this.pickedName = this.picker.selectedOptions[0]?.text;
      if (output.isStale) context.solve();
      else void output.run(() => this.drawAutomaton(), false);
    };
  }

  async start(edit: TraceEdit = {}): Promise<void> {
    const { output, values } = this.context;
    const { specification, finite } = values;
    this.emptyTable = "";
    const meaning = await (this.isEnglish
      ? // Conflicts are those of infinite traces.
        output.sendRequest("meaning", {
          job: "english",
          specification,
          ...(finite ? {} : { check: true, ...getTextMembers(values, "inputs") }),
        })
      : // The monitor reports an invalid formula, and accepts some that have no sentence.
        output.sendRequest(
          "meaning",
          { job: "explain", specification, ...this.syntaxMember },
          () => "",
        ));
    if (!isAnswered(meaning) && (this.isEnglish || meaning.verdict !== "error")) return;
    this.fillPicker(meaning.requirements ?? []);
    await this.runMonitor(edit);
  }

  private get isEnglish(): boolean {
    return this.context.values.language === "english";
  }

  private get syntaxMember(): { syntax?: string } {
    return this.isEnglish ? {} : getSyntaxMember(this.context.values);
  }

  private fillPicker(requirements: NonNullable<Result["requirements"]>): void {
    const options = requirements.map(({ name, ltl }) => new Option(name, ltl));
    this.picker.replaceChildren(new Option("all requirements together", ALL), ...options);
    const pickedIndex = [...this.picker.options].findIndex(({ text }) => text === this.pickedName);
    const defaultIndex = options.length > MAX_REQUIREMENTS_PER_AUTOMATON ? 1 : 0;
    this.picker.selectedIndex = pickedIndex < 0 ? defaultIndex : pickedIndex;
    if (options.length < 2) return;
    const label = createElement(
      "label",
      { className: "row" },
      "Draw the automaton of",
      this.picker,
    );
    this.context.output.getPane("picker").element.append(label);
  }

  private handleAction(action: string, simulation: HTMLElement): void {
    const { output } = this.context;
    const pressed = findElements(simulation, '[aria-pressed="true"]').map(
      ({ dataset }) => dataset.atom,
    );
    const edit = action === "step" ? { step: pressed } : { back: action };
    const { isStale } = output;
    const { top } = simulation.getBoundingClientRect();
    void output.run(async () => {
      await (isStale ? this.start(edit) : this.runMonitor(edit));
      if (!simulation.querySelector("button")) return;
      // The verdict above has changed, but the buttons should stay under the pointer.
      scrollBy(0, simulation.getBoundingClientRect().top - top);
      // The buttons are new, and the focus should stay on the same one.
      const button =
        simulation.querySelector<HTMLElement>(`[data-action="${action}"]:enabled`) ??
        findElement(simulation, "button");
      button.focus({ preventScroll: true });
      const outcome = simulation.querySelector(".outcome");
      const litState = outcome ? null : output.element.querySelector(".node.lit");
      revealElements(litState, button, outcome);
    }, isStale);
  }

  private async runMonitor(edit: TraceEdit): Promise<void> {
    const { context } = this;
    const { specification, trace = "", finite } = context.values;
    const isEmpty = trace.trim() === "" || trace === this.emptyTable;
    const result = await context.output.sendRequest(
      "simulation",
      {
        job: "monitor",
        specification,
        english: this.isEnglish,
        finite: finite !== "",
        ...(isEmpty ? { trace: "" } : getTraceMembers(context.values)),
        ...this.syntaxMember,
        ...edit,
      },
      // A finite trace cannot be empty.
      ({ input }) =>
        isEmpty && finite && input !== "specification"
          ? "Enter or open a trace, to check it against the requirements."
          : undefined,
    );
    if (result.trace !== undefined)
      context.change("trace", result.trace, isEmpty ? { csv: "", jsonl: "" } : {});
    if (!isEmpty && isTable(context.values) && result.verdict === "open" && result.step === 0) {
      this.emptyTable = context.values.trace ?? "";
      return this.runMonitor({});
    }
    showTraceVerdict(context, result, isEmpty && result.trace === undefined);
    const simulation = context.output.getPane("simulation").element;
    if (isEmpty && !simulation.querySelector('[data-action="step"]'))
      simulation.querySelector(".card > header p")?.replaceChildren(LOG_ADVICE);
    const stepList = simulation.querySelector(".trace");
    stepList?.classList.toggle("failed", result.verdict === "fails" && !result.at_end);
    stepList?.scrollTo(0, stepList.scrollHeight);
    const steps = result.steps ?? [];
    this.steps = steps.length === result.step ? steps : undefined;
    if (result.verdict !== "unknown" && result.input !== "specification")
      await this.drawAutomaton();
  }

  private async drawAutomaton(): Promise<void> {
    const { output, values } = this.context;
    const isConjunction = this.picker.value === ALL;
    await output.sendRequest(
      "automaton",
      {
        job: "automaton",
        specification: isConjunction ? values.specification : this.picker.value,
        english: isConjunction && this.isEnglish,
        finite: values.finite !== "",
        parity: values.acceptance === "parity" && !values.finite,
        steps: this.steps,
        ...this.syntaxMember,
      },
      ({ message = "" }) => `No automaton: ${message}.`,
    );
  }
}
