// The input fields of a view. A field has the name of the request's member that it fills.
export type Values = Record<string, string>;

interface Common {
  name: string;
  label: string;
  option?: string; // of the command, by which messages name the field
  isShown?: (values: Values) => boolean;
}

export interface EditorField extends Common {
  kind: "formula" | "document"; // Enter runs the one, and starts a line in the other
  file: string | ((values: Values) => string); // the name to save it under
  placeholder?: string;
}

export type Field =
  | EditorField
  | (Common & { kind: "text"; placeholder: string })
  | (Common & { kind: "choice"; choices: [value: string, label: string][] })
  | (Common & { kind: "flag" }); // its value is "1" or ""

export interface Control {
  readonly element: HTMLElement;
  value: string;
}

export interface Listener {
  readonly values: Values;
  onEdit(): void;
  onSubmit(): void;
  onOpen(field: string, file: File): Promise<void>;
}

// For a field that lists names.
export function splitNames(text = ""): string[] {
  return text.split(/[\s,;]+/).filter((name) => name !== "");
}
