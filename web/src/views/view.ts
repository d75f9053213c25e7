// The definition of one job's view: its fields, its examples, and the requests that it sends.
import type { Field, Values } from "../input/field";
import type { Output } from "../output";

export interface Example {
  title: string;
  explanation: string;
  values: Values;
}

export interface ViewContext {
  readonly output: Output;
  readonly values: Values;
  // As if the user had typed it, except that the result does not go stale. If text is removed,
  // the present input is kept for "Restore".
  change(field: string, value: string, otherValues?: Values): void;
  // Marks a line of an editor, and scrolls the editor to it. Lines count from 1.
  markLine(field: string, message: string, line: number): void;
  solve(): void;
}

export interface View {
  id: string;
  title: string;
  question: string;
  action: string;
  fields: Field[];
  examples: Example[];
  syntax: [example: string, meaning: string][];
  method: string[]; // paragraphs
  // Returns the function that sends the requests for the context's values.
  createSolver(context: ViewContext): () => Promise<unknown>;
  // Completes the values of a link, and converts those that an older version of the page stored.
  migrateValues?(values: Values): Values;
  // Other fields that an opened file determines.
  inferValues?(field: string, fileName: string, text: string): Values;
}

export const SYNTAX_FIELD: Field = {
  kind: "choice",
  name: "syntax",
  label: "Syntax of",
  option: "--syntax",
  choices: [
    ["", "Tactus"],
    ["spot", "Spot"],
    ["tatl", "tatl"],
    ["tatl-ocaml", "tatl (OCaml)"],
  ],
};

export const FINITE_FIELD: Field = {
  kind: "flag",
  name: "finite",
  label: "Traces are finite",
  option: "--finite",
};

// The request's `syntax` member, which is absent for the default.
export function getSyntaxMember({ syntax }: Values): { syntax?: string } {
  return syntax ? { syntax } : {};
}

// The request's members for those of the fields `names` that are not blank.
export function getTextMembers(values: Values, ...names: string[]): Values {
  return Object.fromEntries(
    Object.entries(values).filter(([name, text]) => names.includes(name) && text.trim() !== ""),
  );
}

export const LTL_SYNTAX: View["syntax"] = [
  ['p, ready, "x > 3"', "atoms"],
  ["~p, p & q, p | q", "not, and, or"],
  ["p -> q, p <-> q", "implies, if and only if"],
  ["X p, F p, G p", "next, eventually, always"],
  ["p U q, p W q, p R q", "until, unless, releases"],
];

export const EXTENDED_LTL_SYNTAX: View["syntax"] = [
  ["Y p, O p, H p, p S q", "yesterday, once, historically, since"],
  ["F[0,5] p, wX p", "within five steps; next, unless the trace ends"],
  ["speed > 30", "a comparison of a signal"],
];

export const QUANTIFIER_SYNTAX: View["syntax"] = [
  ["<<a,b>>(p U q)", "a and b together can make sure of it"],
  ["[[a]]G p", "a cannot avoid it"],
  ["A G p, E F p", "on all paths, on some path"],
];
