// Typesets formulas when they come near the screen, since a tableau can have thousands.
import katex from "katex";
import "katex/dist/katex.css";
import { findElements } from "../dom";

const SELECTOR = "[data-tex]";
const EAGER_FORMULA_COUNT = 40;

function typeset(formula: HTMLElement): void {
  const tex = formula.dataset.tex;
  if (tex === undefined) return;
  formula.title = formula.textContent;
  delete formula.dataset.tex;
  katex.render(tex, formula, { strict: false, maxExpand: Infinity, throwOnError: false });
}

const observer = new IntersectionObserver(
  (entries) => {
    for (const { isIntersecting, target } of entries) {
      if (!isIntersecting) continue;
      observer.unobserve(target);
      typeset(target as HTMLElement);
    }
  },
  { rootMargin: "600px" },
);

export function typesetAll(root: HTMLElement): void {
  for (const [i, formula] of findElements(root, SELECTOR).entries()) {
    if (i < EAGER_FORMULA_COUNT) typeset(formula);
    else observer.observe(formula);
  }
}
