// The controls of a view's fields.
import { createElement } from "../dom";
import { Editor } from "./editor";
import type { Control, Field, Listener, Values } from "./field";

function createCaption({ label, option }: Field): HTMLElement {
  const hint = option
    ? [createElement("code", { className: "option", ariaHidden: "true" }, option)]
    : [];
  return createElement("span", {}, label, ...hint);
}

function createControl(field: Field, listener: Listener): Control {
  if (field.kind === "flag") {
    const box = createElement("input", {
      type: "checkbox",
      oninput: listener.onEdit.bind(listener),
    });
    return {
      element: createElement("label", { className: "field wide flag" }, box, createCaption(field)),
      get value() {
        return box.checked ? "1" : "";
      },
      set value(value) {
        box.checked = /^(1|true|yes|on)$/i.test(value);
      },
    };
  }
  if (field.kind !== "text" && field.kind !== "choice") return new Editor(field, listener);
  const input =
    field.kind === "text"
      ? createElement("input", {
          placeholder: field.placeholder,
          spellcheck: false,
          autocapitalize: "off",
        })
      : createElement(
          "select",
          {},
          ...field.choices.map(([value, label]) => new Option(label, value)),
        );
  input.oninput = listener.onEdit.bind(listener);
  input.ariaLabel = field.label;
  return {
    element: createElement(
      "label",
      { className: `field ${field.kind}-field` },
      createCaption(field),
      input,
    ),
    get value() {
      return input.value;
    },
    set value(value) {
      input.value = value;
      if (input instanceof HTMLSelectElement && input.selectedIndex < 0) input.selectedIndex = 0;
    },
  };
}

export class Form {
  readonly element = createElement("div", { className: "fields" });
  private readonly controls = new Map<string, Control>();

  constructor(
    private readonly fields: Field[],
    listener: Listener,
  ) {
    for (const field of fields) this.controls.set(field.name, createControl(field, listener));
    this.element.append(...[...this.controls.values()].map(({ element }) => element));
  }

  get values(): Values {
    return Object.fromEntries([...this.controls].map(([name, { value }]) => [name, value]));
  }

  // A field that is left out becomes empty, or has its first choice.
  set values(values: Values) {
    for (const [name, control] of this.controls) control.value = values[name] ?? "";
    this.refresh();
  }

  // A sentence for each of `values` that names no field, or that its field cannot have.
  listValueErrors(values: Values): string[] {
    return Object.entries(values).flatMap(([name, value]) => {
      const field = this.fields.find((one) => one.name === name);
      if (field === undefined) return `There is no field “${name}”; in a value, write & as %26.`;
      if (field.kind === "flag" && !/^([01]|true|false|yes|no|on|off)$/i.test(value))
        return `“${name}” must be 1 or 0.`;
      if (field.kind !== "choice") return [];
      const choices = field.choices.map(([choice]) => choice).filter((choice) => choice !== "");
      return value === "" || choices.includes(value)
        ? []
        : `“${name}” must be one of ${choices.join(", ")}.`;
    });
  }

  // Clears errors, and hides the fields that the current choices do not use.
  refresh(): void {
    const { values } = this;
    for (const field of this.fields) {
      const control = this.controls.get(field.name);
      if (control instanceof Editor) control.clearError();
      if (control && field.isShown) control.element.hidden = !field.isShown(values);
    }
  }

  markLine(input: string, message: string, line: number): void {
    const control = this.controls.get(input);
    if (control instanceof Editor) control.markLine(message, line);
  }

  // Returns the label of that input, or undefined if it is not a visible editor.
  markError(input: string, message: string, line: number, column: number): string | undefined {
    const control = this.controls.get(input);
    if (!(control instanceof Editor) || control.element.hidden) return undefined;
    control.markError(message, line, column);
    return this.fields.find(({ name }) => name === input)?.label;
  }
}
