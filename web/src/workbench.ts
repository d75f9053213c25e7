// One view on the screen: its examples, its form and its output. Typed work is stored as it
// changes. It, or a link's input, is added to the history when an example, a link, a file or a
// button replaces it.
import { createButton, createElement, isRepeatedClick, revealElements } from "./dom";
import type { Engine } from "./engine/protocol";
import { Drafts } from "./input/drafts";
import type { Listener, Values } from "./input/field";
import { readFileText, RefusedFileError } from "./input/file-text";
import { Form } from "./input/form";
import { copyLink } from "./input/link";
import { Output } from "./output";
import { createHelp } from "./views/help";
import type { ViewContext, View } from "./views/view";

export class Workbench implements ViewContext, Listener {
  readonly element = createElement("div", { className: "workbench" });
  readonly output: Output;
  private readonly form: Form;
  private readonly work: () => Promise<unknown>;
  private readonly examples = createElement("select", { ariaLabel: "Example" });
  private readonly explanation = createElement("p", { className: "explanation" });
  private readonly notice = createElement("p", { className: "notice", role: "status" });
  private readonly restore = createButton(
    "Restore my earlier input",
    this.restoreInput.bind(this),
    "quiet",
  );
  private isOwn = false;
  private readonly drafts: Drafts;

  constructor(
    private readonly view: View,
    engine: Engine,
  ) {
    this.form = new Form(view.fields, this);
    this.output = new Output(engine, this.form);
    this.work = view.createSolver(this);
    this.element.append(this.createInputPanel(), this.output.element);
    this.drafts = new Drafts(view.id);
    const draft = this.drafts.current;
    this.fillForm(draft?.values ?? view.examples[0]?.values ?? {});
    this.isOwn = draft?.isOwn ?? false;

    this.updateInputDescription();
  }

  get values(): Values {
    return this.form.values;
  }

  // The user's own input is not solved automatically: it may have caused the reload.
  showInitialResult(): void {
    if (this.examples.value !== "") this.solve();
    else
      this.output
        .getPane("greeting")
        .showBanner("Ready", `Press “${this.view.action}”.`, "neutral");
  }

  // Without one of its values, a link would ask another question, so it is not solved then.
  loadLink(values: Values): void {
    this.replaceInput(values, false);
    const errors = this.form.listValueErrors(values);
    if (errors.length === 0) this.onSubmit();
    else this.showLinkError(`${errors.join(" ")} Check the form, and press “${this.view.action}”.`);
  }

  showLinkError(text: string): void {
    void this.output.run(() => {
      this.output.getPane("greeting").showBanner("Error in the link", text, "no error");
      return Promise.resolve();
    }, true);
  }

  private load(values: Values, isOwn = false): void {
    this.replaceInput(values, isOwn);
    this.onSubmit();
  }

  private replaceInput(values: Values, isOwn: boolean): void {
    this.pushHistory();
    this.fillForm(values);
    this.saveDraft(isOwn);
  }

  private fillForm(values: Values): void {
    this.form.values = this.view.migrateValues?.(values) ?? values;
  }

  // Whether the input exists only here. That of an example can be picked again.
  private get isWorthKeeping(): boolean {
    return this.isOwn || this.findExampleIndex() < 0;
  }

  private pushHistory(): void {
    if (this.isWorthKeeping) this.drafts.pushHistory(this.values);
  }

  solve(): void {
    void this.output.run(async () => {
      await this.work();
    }, true);
  }

  change(field: string, value: string, otherValues: Values = {}): void {
    if (!value.startsWith(this.values[field] ?? "") && !this.isRecoverable(field))
      this.drafts.pushHistory(this.values);
    this.form.values = { ...this.values, ...otherValues, [field]: value };
    this.saveDraft(true);
  }

  markLine(field: string, message: string, line: number): void {
    if (!this.output.isStale) this.form.markLine(field, message, line);
  }

  onEdit(): void {
    this.form.refresh();
    this.output.markStale("The input has changed since.");
    this.saveDraft(true);
  }

  onSubmit(): void {
    this.solve();
    // Beside a long form, the verdict may be above the window. An editor in use stays in view.
    const isAboveWindow =
      this.output.element.getBoundingClientRect().top < 0 &&
      !document.activeElement?.closest(".cm-editor");
    if (isAboveWindow || matchMedia("(width < 56rem)").matches)
      this.output.element.scrollIntoView();
  }

  async onOpen(field: string, file: File): Promise<void> {
    try {
      const { text, isUtf8 } = await readFileText(file);
      this.explanation.textContent = "";
      const inferred = this.view.inferValues?.(field, file.name, text);
      this.load({ ...this.values, [field]: text, ...inferred }, true);
      if (!isUtf8)
        this.notice.append(` Parts of ${file.name} are not UTF-8, and were read as Latin-1.`);
    } catch (error) {
      if (!(error instanceof RefusedFileError)) throw error;
      this.output.markStale(`This is the earlier result: ${file.name} was not opened.`);
      this.showNotice(error.message);
    }
  }

  private showNotice(text: string): void {
    this.notice.textContent = text;
    revealElements(this.notice);
  }

  private createInputPanel(): HTMLElement {
    const { view } = this;
    const own = createElement("option", { value: "", disabled: true }, "Your own input");
    this.examples.append(own, ...view.examples.map(({ title }, i) => new Option(title, `${i}`)));
    this.examples.onchange = () => {
      this.load(view.examples[Number(this.examples.value)]?.values ?? {});
    };
    const run = createElement("button", { className: "primary", title: "Ctrl+Enter" }, view.action);
    const share = createButton("Copy link", () => void copyLink(view.id, this.values, this.notice));
    const panel = createElement(
      "form",
      { className: "card input" },
      createElement("h1", {}, view.question),
      createElement("label", { className: "field" }, "Example", this.examples),
      this.explanation,
      this.form.element,
      createElement("div", { className: "row" }, run, share, this.restore),
      this.notice,
      ...createHelp(view),
    );
    panel.onsubmit = (event) => {
      event.preventDefault();
      this.onSubmit();
    };
    panel.onkeydown = (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.defaultPrevented)
        return;
      event.preventDefault();
      this.onSubmit();
    };
    return panel;
  }

  // Whether the input is an example, or the latest earlier input with `field` truncated.
  private isRecoverable(field: string): boolean {
    const [latest = {}] = this.drafts.history;
    return (
      this.examples.value !== "" ||
      Object.entries(this.values).every(([name, value]) =>
        name === field ? latest[name]?.startsWith(value) : latest[name] === value,
      )
    );
  }

  private findExampleIndex(): number {
    const { values } = this;
    return this.view.examples.findIndex((example) =>
      this.view.fields.every((field) => {
        const fallback = field.kind === "choice" ? field.choices[0]?.[0] : "";
        return values[field.name] === (example.values[field.name] ?? fallback);
      }),
    );
  }

  private updateInputDescription(): void {
    const index = this.findExampleIndex();
    this.examples.value = index < 0 ? "" : `${index}`;
    // An example's explanation stays while buttons change its trace.
    this.explanation.textContent =
      this.view.examples[index]?.explanation ??
      (this.isOwn && !this.output.isStale ? this.explanation.textContent : "");
    this.restore.hidden = this.drafts.history.length === 0;
  }

  private restoreInput(event: MouseEvent): void {
    if (isRepeatedClick(event)) return;
    this.fillForm(this.drafts.popHistory(this.isWorthKeeping ? this.values : undefined));
    this.explanation.textContent = "";
    this.saveDraft(true);
    this.onSubmit();
  }

  private saveDraft(isOwn: boolean): void {
    this.isOwn = isOwn;
    const isStored = this.drafts.saveDraft({ values: this.values, isOwn });
    this.updateInputDescription();
    this.notice.textContent = "";
    if (!this.drafts.isHistoryStored)
      this.notice.textContent = "The browser will not keep your earlier input over a reload.";
    if (!isStored && isOwn)
      this.notice.textContent = "The browser will not keep this input over a reload. Save it.";
  }
}
