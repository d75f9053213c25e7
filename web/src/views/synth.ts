import arbiter from "../../../examples/arbiter.ltl?raw";
import tlsfArbiter from "../../../examples/arbiter.tlsf?raw";
import type { Values } from "../input/field";
import {
  EXTENDED_LTL_SYNTAX,
  FINITE_FIELD,
  getSyntaxMember,
  getTextMembers,
  LTL_SYNTAX,
  SYNTAX_FIELD,
  type View,
} from "./view";

// A TLSF file declares its own signals and semantics. The core also detects it by its text.
const isLtl = ({ formula = "" }: Values): boolean => !/^[^#"\n]*\bINFO\s*\{/m.test(formula);

function getLtlMembers(values: Values): object {
  return {
    ...getTextMembers(values, "inputs", "outputs"),
    moore: values.moore !== "",
    finite: values.finite !== "",
    ...getSyntaxMember(values),
  };
}

export const synth: View = {
  id: "synth",
  title: "Synthesis",
  question: "Can a controller meet a specification, whatever its inputs are?",
  action: "Synthesise",
  fields: [
    {
      kind: "document",
      name: "formula",
      label: "Specification",
      file: (values) => `specification.${isLtl(values) ? "ltl" : "tlsf"}`,
      placeholder: "LTL or TLSF",
    },
    {
      kind: "text",
      name: "inputs",
      label: "Inputs",
      option: "--inputs",
      placeholder: "all but the outputs",
      isShown: isLtl,
    },
    {
      kind: "text",
      name: "outputs",
      label: "Outputs",
      option: "--outputs",
      placeholder: "all but the inputs",
      isShown: isLtl,
    },
    {
      kind: "text",
      name: "params",
      label: "Parameters",
      option: "--param",
      placeholder: "name=value, …",
    },
    { ...SYNTAX_FIELD, isShown: isLtl },
    {
      kind: "flag",
      name: "moore",
      label: "The controller moves first",
      option: "--moore",
      isShown: isLtl,
    },
    { ...FINITE_FIELD, isShown: isLtl },
  ],
  createSolver: (context) => () => {
    const { values } = context;
    return context.output.sendRequest("result", {
      job: "synth",
      formula: values.formula,
      core: true,
      ...getTextMembers(values, "params"),
      ...(isLtl(values) ? getLtlMembers(values) : {}),
    });
  },
  examples: [
    {
      title: "An arbiter",
      explanation:
        "You are the two clients. Switch on r1 and r2, and take steps: the controller grants them in turn.",
      values: { formula: arbiter, inputs: "r1, r2" },
    },
    {
      title: "The arbiter without its assumption",
      explanation:
        "Both clients ask at once. The one that has to wait withdraws its request, which can then never be granted.",
      values: {
        formula: "G(r1 -> F g1) & G(r2 -> F g2) &\nG ~(g1 & g2) &\nG(g1 -> r1) & G(g2 -> r2)",
        inputs: "r1, r2",
      },
    },
    {
      title: "A controller that remembers",
      explanation:
        "The lamp changes after each press, so the controller needs two states. It can set the lamp before it reads the button.",
      values: {
        formula: "~lamp &\nG(press <-> (lamp <-> X ~lamp))",
        inputs: "press",
        moore: "1",
      },
    },
    {
      title: "Satisfiable, but not realizable",
      explanation:
        "Many traces satisfy this formula, but a controller would have to know the next input.",
      values: { formula: "G(umbrella <-> X rain)", inputs: "rain" },
    },
    {
      title: "TLSF: an arbiter for n clients",
      explanation:
        "The file declares its signals. Nothing here forbids a grant without a request, so the controller ignores you. Try another n.",
      values: { formula: tlsfArbiter, params: "n=3" },
    },
    {
      title: "TLSF: no time for two grants",
      explanation:
        "Each request must now be granted at the next step. If two come at once, that cannot be done.",
      values: { formula: tlsfArbiter.replace("F grant", "X grant").replace("eventually", "next") },
    },
  ],
  syntax: [
    ...LTL_SYNTAX,
    ...EXTENDED_LTL_SYNTAX,
    ["assumptions -> guarantees", "the controller also wins if an assumption is violated"],
    ["r1, r2", "a list of inputs or outputs; r also stands for r_0, r_1, …"],
    ["INFO {…} MAIN {…}", "a TLSF file, as in the synthesis competition"],
  ],
  method: [
    "At each step the environment sets the inputs, and then the controller sets the outputs. A specification is realizable if the controller has a strategy that satisfies it on every play.",
    "The formula becomes a game on an automaton, which is solved with BDDs. The winning strategy becomes a circuit, and is model-checked before it is shown.",
    "With finite traces, the controller wins once the steps so far satisfy the formula, and then starts again. It reads a comparison as one input, and may do anything on a combination that no values have.",
  ],
};
