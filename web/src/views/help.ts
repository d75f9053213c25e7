// The syntax and the method of a view, below its form.
import { createElement } from "../dom";
import type { View } from "./view";

export function createHelp(view: View): HTMLElement[] {
  const entries = view.syntax.flatMap(([example, meaning]) => [
    createElement("dt", {}, createElement("code", {}, example)),
    createElement("dd", {}, meaning),
  ]);
  const paragraphs = view.method.map((text) => createElement("p", {}, text));
  return [
    createElement(
      "details",
      {},
      createElement("summary", {}, "Syntax"),
      createElement("dl", {}, ...entries),
    ),
    createElement("details", {}, createElement("summary", {}, "How it works"), ...paragraphs),
  ];
}
