// A text that can be typed, opened and saved, and in which an error can be marked.
import { defaultKeymap, history, historyKeymap, insertNewline } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { createButton, downloadText, createElement, isRepeatedClick } from "../dom";
import type { Control, EditorField, Listener } from "./field";

// Centres a line within the editor. CodeMirror would also scroll the window, away from the result.
const centreWithinEditor = EditorView.scrollHandler.of((view, { head }, { y }) => {
  if (y !== "center") return false;
  view.scrollDOM.scrollTop = view.lineBlockAt(head).top - view.scrollDOM.clientHeight / 2;
  return true;
});

export class Editor implements Control {
  readonly element: HTMLElement;
  private readonly view: EditorView;
  private readonly message = createElement("p", { className: "error", role: "alert" });
  private isProgrammaticUpdate = false;

  constructor(
    private readonly field: EditorField,
    private readonly listener: Listener,
  ) {
    const submit = (): boolean => {
      listener.onSubmit();
      return true;
    };
    const isFormula = field.kind === "formula";
    this.view = new EditorView({
      extensions: [
        history(),
        keymap.of([
          { key: "Mod-Enter", run: submit },
          ...(isFormula ? [{ key: "Enter", run: submit, shift: insertNewline }] : []),
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        isFormula ? [] : lineNumbers(),
        EditorView.lineWrapping,
        centreWithinEditor,
        placeholder(field.placeholder ?? ""),
        EditorView.contentAttributes.of({ "aria-label": field.label }),
        EditorView.domEventHandlers({ drop: (event) => this.openDroppedFile(event) }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged && !this.isProgrammaticUpdate) listener.onEdit();
        }),
      ],
    });
    const head = createElement(
      "div",
      { className: "field-head" },
      createElement("span", {}, field.label),
    );
    head.append(...this.createFileButtons());
    const className = `field wide ${field.kind}-field`;
    this.element = createElement("div", { className }, head, this.view.dom, this.message);
  }

  get value(): string {
    return this.view.state.doc.toString();
  }

  set value(insert: string) {
    if (insert === this.value) return;
    this.isProgrammaticUpdate = true;
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert } });
    this.isProgrammaticUpdate = false;
  }

  // Both count from 1, and columns count characters. Column 0 is the whole line.
  markError(message: string, lineNumber: number, column: number): void {
    const { doc } = this.view.state;
    const line = doc.line(Math.min(lineNumber, doc.lines));
    const before = Array.from(line.text.slice(0, 2 * column)).slice(0, Math.max(column - 1, 0));
    const from = line.from + before.join("").length;
    const word = /^(?:[\p{L}\p{N}_]+|\S)/u.exec(line.text.slice(from - line.from))?.[0] ?? "";
    const to = column === 0 ? line.to : from + word.length;
    this.view.dispatch(
      setDiagnostics(this.view.state, [{ from, to, severity: "error", message }]),
      { selection: { anchor: from }, scrollIntoView: true },
    );
    this.message.textContent = `Line ${lineNumber}${column > 0 ? `, column ${column}` : ""}: ${message}`;
    this.view.contentDOM.ariaInvalid = "true";
  }

  // Marks a line that is valid input, until `clearError`.
  markLine(message: string, lineNumber: number): void {
    const { doc } = this.view.state;
    const { from, to } = doc.line(Math.min(lineNumber, doc.lines));
    this.view.dispatch(
      setDiagnostics(this.view.state, [{ from, to, severity: "error", message }]),
      { effects: EditorView.scrollIntoView(from, { y: "center" }) },
    );
    this.message.textContent = `Line ${lineNumber}: ${message}`;
  }

  clearError(): void {
    if (this.message.textContent === "") return;
    this.message.textContent = "";
    this.view.contentDOM.ariaInvalid = null;
    // This may be called while the editor is being updated.
    queueMicrotask(() => {
      this.view.dispatch(setDiagnostics(this.view.state, []));
    });
  }

  private createFileButtons(): HTMLElement[] {
    const picker = createElement("input", { type: "file", hidden: true });
    picker.onchange = () => {
      this.open(picker.files?.[0]);
      picker.value = "";
    };
    const open = createButton("Open", picker.click.bind(picker), "quiet");
    const save = createElement("button", { type: "button", className: "quiet" }, "Save");
    save.onclick = (event) => {
      const { file } = this.field;
      if (isRepeatedClick(event)) return;
      downloadText(typeof file === "string" ? file : file(this.listener.values), this.value);
    };
    open.ariaLabel = `Open a file as: ${this.field.label}`;
    save.ariaLabel = `Save to a file: ${this.field.label}`;
    return [picker, open, save];
  }

  private openDroppedFile(event: DragEvent): boolean {
    const file = event.dataTransfer?.files[0];
    this.open(file);
    return file !== undefined;
  }

  private open(file: File | undefined): void {
    if (file !== undefined) void this.listener.onOpen(this.field.name, file);
  }
}
