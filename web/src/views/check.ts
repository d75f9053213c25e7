import coinToss from "../../../examples/coin-toss.json?raw";
import semaphore from "../../../examples/semaphore.smv?raw";
import crossing from "../../../examples/level-crossing.ispl?raw";
import vote from "../../../examples/secret-ballot.ispl?raw";
import type { Values } from "../input/field";
import muddyChildren from "../../../examples/muddy-children.json?raw";
import mutex from "../../../examples/mutex.json?raw";
import trainGate from "../../../examples/train-gate.json?raw";
import { getSyntaxMember, LTL_SYNTAX, QUANTIFIER_SYNTAX, SYNTAX_FIELD, type View } from "./view";

// The core also tells the formats apart by their text.
function getModelExtension(model = ""): string {
  if (!/^\s*(\/?--|[\p{L}_])/u.test(model)) return "json";
  if (/^aag \d/.test(model)) return "aag";
  return /^[ \t]*MODULE\b/m.test(model) ? "smv" : "ispl";
}

export const check: View = {
  id: "check",
  title: "Models",
  question: "Does a model satisfy a temporal, strategic or epistemic formula?",
  action: "Check",
  fields: [
    {
      kind: "document",
      name: "model",
      label: "Model",
      file: ({ model }) => `model.${getModelExtension(model)}`,
      placeholder: "JSON, ISPL, SMV or AIGER",
    },
    {
      kind: "formula",
      name: "formula",
      label: "Formula",
      file: "formula.txt",
      placeholder: "With none, those of an ISPL or SMV model",
    },
    {
      kind: "text",
      name: "state",
      label: "At the state",
      option: "--state",
      placeholder: "each initial one",
    },
    {
      kind: "choice",
      name: "deadlocks",
      label: "Deadlocks",
      option: "--deadlocks",
      choices: [
        ["error", "are errors"],
        ["stutter", "stutter for ever"],
      ],
    },
    {
      kind: "choice",
      name: "strategies",
      label: "Strategies",
      option: "--strategies",
      choices: [
        ["perfect", "see the whole history"],
        ["memoryless", "see the current state"],
        ["uniform", "are uniform"],
        ["uniform-subjective", "are uniform and subjective"],
      ],
    },
    SYNTAX_FIELD,
  ],
  inferValues: (field, _fileName, text): Values =>
    field === "model" && getModelExtension(text) !== "json" ? { formula: "", state: "" } : {},
  createSolver: (context) => () => {
    const { model, formula, state, deadlocks, strategies } = context.values;
    return context.output.sendRequest("result", {
      job: "check",
      model,
      formula,
      state: state?.trim(),
      stutter: deadlocks === "stutter",
      strategies,
      ...getSyntaxMember(context.values),
    });
  },
  examples: [
    {
      title: "Mutual exclusion: is entry certain?",
      explanation:
        "Only where process 1 is already inside. From the start, process 2 can keep entering instead. Step through the loop.",
      values: { model: mutex, formula: "AF crit1" },
    },
    {
      title: "Mutual exclusion: starvation",
      explanation:
        "Process 1 may wait for ever while process 2 keeps entering. Step through the path and the loop.",
      values: { model: mutex, formula: "AG(wait1 -> AF crit1)" },
    },
    {
      title: "Mutual exclusion: safety",
      explanation: "The two processes are never inside together, so every state is green.",
      values: { model: mutex, formula: "AG ~(crit1 & crit2)" },
    },
    {
      title: "Train and gate: a strategy",
      explanation:
        "Together, the train and the gate can bring the train inside. The evidence says what to play where.",
      values: { model: trainGate, formula: "<<train,gate>>F in_gate" },
    },
    {
      title: "Muddy children: doubt",
      explanation:
        "Ann does not know at first that she is muddy. The dashed edge leads to a world that she cannot rule out.",
      values: { model: muddyChildren, formula: "K{ann} ann_muddy" },
    },
    {
      title: "ISPL: a level crossing",
      explanation:
        "With no formula given, the file's own are checked. Each has a tab, with evidence in the model's variables and actions.",
      values: { model: crossing },
    },
    {
      title: "ISPL: a strategy",
      explanation:
        "The barrier and the train can get the train across, whatever the car does. Their strategy is orange, and its states say in brackets what to play. “Full screen” shows all of it.",
      values: { model: crossing, formula: "<<Environment,Train>>F passing" },
    },
    {
      title: "ISPL: a secret ballot",
      explanation:
        "A voter who sees only the tally learns another's vote when the rest agree. Conditions on variables go in quotes.",
      values: { model: vote, formula: 'AG ~K{Ann} "Bob.vote = yes"' },
    },
    {
      title: "SMV: a semaphore",
      explanation:
        "The file's two specifications are checked. The processes exclude each other, but the left one can starve on a fair path.",
      values: { model: semaphore },
    },
    {
      title: "A coin toss: uniform strategies",
      explanation:
        "Ann cannot tell heads from tails, so a uniform strategy must play the same at both. She wins by looking first.",
      values: { model: coinToss, formula: "<<ann>>F win", strategies: "uniform" },
    },
  ],
  syntax: [
    ...LTL_SYNTAX,
    ...QUANTIFIER_SYNTAX,
    ["Box p, Diamond p", "at all successors, at some"],
    ["K{a} p", "a knows it"],
    ["EK{a,b} p, DK{a,b} p, CK{a,b} p", "everybody's, distributed and common knowledge"],
    ['"states": ["s", "t"]', "needed in a JSON model"],
    ['"transitions": [["s", "t", {"a": "go"}]]', "needed; the actions may be left out"],
    ['"labels": {"t": ["p"]}', "the atoms that are true"],
    ['"initial", "agents", "fairness", "indistinguishable"', "optional"],
    ['"Train.at = near"', "in ISPL, a condition on variables as an atom"],
    ["O{a} p", "in ISPL, p holds wherever a is green"],
  ],
  method: [
    "A formula holds if it holds at every initial state. One with no quantifier must hold on all paths.",
    "Subformulas are labelled from the inside out: by fixpoints for CTL and ATL, and by a game on the product with an automaton for other path formulas.",
  ],
};
