// Looks up steps in the transition table of a controller, which src/render/synth_html.cpp writes.

// A disjunction of conjunctions, or the dual. Literal 2i is input i, and 2i + 1 its negation.
interface Condition {
  isConjunctive: boolean;
  parts: number[][];
}

export interface ControllerTable {
  inputs: string[];
  outputs: string[];
  isMoore: boolean;
  // By state, of which 0 is initial. The guards of a state partition the input values.
  edges: { guard: Condition; target: number; outputs: Condition[] }[][];
}

export interface ControllerStep {
  source: number;
  target: number;
  inputValues: boolean[];
  outputValues: boolean[];
}

function evaluateCondition({ isConjunctive, parts }: Condition, inputValues: boolean[]): boolean {
  const isTrue = (literal: number): boolean => inputValues[literal >> 1] === (literal % 2 === 0);
  return isConjunctive
    ? parts.every((part) => part.some(isTrue))
    : parts.some((part) => part.every(isTrue));
}

export function findStep(
  table: ControllerTable,
  source: number,
  inputValues: boolean[],
): ControllerStep {
  const edge = table.edges[source]?.find(({ guard }) => evaluateCondition(guard, inputValues));
  if (edge === undefined) throw new Error(`no guard of state ${source} matches the input values`);
  const outputValues = edge.outputs.map((output) => evaluateCondition(output, inputValues));
  return { source, target: edge.target, inputValues, outputValues };
}
