import earlyExit from "../../../examples/compare-early-exit.program?raw";
import compare from "../../../examples/compare.program?raw";
import oneTimePad from "../../../examples/one-time-pad.program?raw";
import passwordCheck from "../../../examples/password-check.program?raw";
import timingLeak from "../../../examples/timing-leak.program?raw";
import { splitNames, type Values } from "../input/field";
import type { View } from "./view";

const hasFormula = (values: Values): boolean => values.property === "formula";
const isShown = (values: Values): boolean => !hasFormula(values);
const hasOutputs = (values: Values): boolean => isShown(values) && values.property !== "ct";

// The comments at the top of these files describe command-line use.
const stripComments = (program: string): string => program.replace(/^(\/\/.*\n)+/, "");
// Four bytes fit into the table of runs, and 32 do not.
const shortenArrays = (program: string): string =>
  stripComments(program).replaceAll("[32]", "[4]").replaceAll("TO 31", "TO 3");

export const hyper: View = {
  id: "hyper",
  title: "Programs",
  question: "Does a bit-vector program leak its secrets?",
  action: "Verify",
  fields: [
    { kind: "document", name: "program", label: "Program", file: "program.txt" },
    {
      kind: "choice",
      name: "property",
      label: "Property",
      choices: [
        ["ni", "Non-interference"],
        ["ct", "Constant time"],
        ["od", "Observational determinism"],
        ["od-async", "Observational determinism, without a clock"],
        ["gni", "Generalised non-interference"],
        ["simsec", "Simulation security"],
        ["formula", "A HyperATL* formula"],
      ],
    },
    {
      kind: "text",
      name: "output",
      label: "Outputs",
      option: "--output",
      placeholder: "o",
      isShown: hasOutputs,
    },
    {
      kind: "text",
      name: "high",
      label: "Secret",
      option: "--high",
      placeholder: "h, or by READH",
      isShown,
    },
    {
      kind: "text",
      name: "low",
      label: "Public",
      option: "--low",
      placeholder: "by READL",
      isShown,
    },
    {
      kind: "formula",
      name: "formula",
      label: "Formula",
      file: "formula.txt",
      placeholder: '[<<{}>>p. <<{}>>q.] "G(o0_p <-> o0_q)"',
      isShown: hasFormula,
    },
  ],
  migrateValues: (values) => (values.formula ? { property: "formula", ...values } : values),
  createSolver: (context) => () => {
    const { values } = context;
    const { program, formula, property, high, low, output } = values;
    const question = hasFormula(values)
      ? { formula }
      : {
          property,
          high: splitNames(high),
          low: splitNames(low),
          output: hasOutputs(values) ? splitNames(output) : [],
        };
    return context.output.sendRequest("result", { job: "hyper", program, ...question });
  },
  examples: [
    {
      title: "A password check",
      explanation:
        "Two runs get the same guess and different passwords, and their outputs differ. That is a leak, if a small one.",
      values: { program: stripComments(passwordCheck) },
    },
    {
      title: "A timing leak",
      explanation:
        "Square and multiply: a set bit of the key costs more steps. The outputs are the same, but their times are not.",
      values: { program: stripComments(timingLeak) },
    },
    {
      title: "The timing leak, without a clock",
      explanation: "An observer who sees only the order of the outputs learns nothing.",
      values: { program: stripComments(timingLeak), property: "od-async" },
    },
    {
      title: "A one-time pad",
      explanation:
        "Any 64-bit message could have given any ciphertext, since the key is used once and never shown. Only h counts as the secret; a note says that the key does not.",
      values: { program: stripComments(oneTimePad), property: "gni" },
    },
    {
      title: "Constant time: an early exit",
      explanation:
        "The comparison stops at the first wrong byte. Two runs with the same guess take different branches, which a clock can show.",
      values: { program: shortenArrays(earlyExit), property: "ct" },
    },
    {
      title: "Constant time: a safe comparison",
      explanation:
        "Every byte is compared. The only branch on the key is on whether all were equal, and DECLASSIFY allows that.",
      values: { program: shortenArrays(compare), property: "ct" },
    },
    {
      title: "A formula of your own",
      explanation:
        "Can the guesser, agent 1, be sure to get in? Here he can, since agents see all earlier moves.",
      values: {
        program: stripComments(passwordCheck),
        property: "formula",
        formula: '[<<{1}>>p.] "F o0_p"',
      },
    },
  ],
  syntax: [
    ["==DOMAIN== x 8 ==BEGIN== … ==END==", "variables with their widths, then statements"],
    ["x := e; y := e", "assignments"],
    ["x <- READH(0), x <- READL(0)", "a secret input by agent 0, a public one by agent 1"],
    ["IF(e) THEN {…} ELSE {…}, WHILE(e) {…}", "e is one bit"],
    ["IF* THEN {…} ELSE {…}", "agent 2 chooses"],
    ["!e, e & e, e | e, e[3], e @ e", "not, and, or, a bit, both joined"],
    ["a[32] 8, FOR i := 0 TO 31 {…}", "an array of 32 bytes, a loop"],
    ["DECLASSIFY(e)", "an observer may learn the value of e"],
    ['[<<{}>>p. <<{2}>>q.] "…"', "two copies, with the agents who play for the LTL in quotes"],
    ["x3_p", "bit 3 of x in copy p"],
  ],
  method: [
    "An observer sees the output variables at every step. Non-interference says that runs with the same public inputs look the same; start there. Choose simulation security if IF* hides the secret, and generalised non-interference if a key does.",
    "Constant time observes no output. It says that runs with the same public inputs take the same branches and use the same array indices.",
    "The copies of the program and an automaton for the formula make a parity game, which is solved with BDDs.",
  ],
};
