import { splitNames } from "../input/field";
import {
  EXTENDED_LTL_SYNTAX,
  FINITE_FIELD,
  getSyntaxMember,
  LTL_SYNTAX,
  QUANTIFIER_SYNTAX,
  SYNTAX_FIELD,
  type View,
} from "./view";

export const sat: View = {
  id: "sat",
  title: "Satisfiability",
  question: "Does an ATL*, CTL* or LTL formula have a model?",
  action: "Decide",
  fields: [
    { kind: "formula", name: "formula", label: "Formula", file: "formula.txt" },
    {
      kind: "formula",
      name: "entails",
      label: "Conclusion",
      file: "conclusion.txt",
      isShown: ({ question }) => question === "entails",
    },
    {
      kind: "choice",
      name: "question",
      label: "Question",
      choices: [
        ["sat", "Is it satisfiable?"],
        ["valid", "Is it valid?"],
        ["entails", "Does it entail a conclusion?"],
      ],
    },
    { kind: "text", name: "agents", label: "Further agents", placeholder: "none" },
    {
      kind: "choice",
      name: "frames",
      label: "Frames of Box",
      option: "--frames",
      choices: [
        ["", "Default"],
        ["K", "K: all"],
        ["D", "D: serial"],
        ["T", "T: reflexive"],
        ["B", "B: reflexive, symmetric"],
        ["K4", "K4: transitive"],
        ["S4", "S4: reflexive, transitive"],
        ["KD45", "KD45: serial, transitive, Euclidean"],
        ["S5", "S5: equivalence"],
      ],
    },
    SYNTAX_FIELD,
    FINITE_FIELD,
  ],
  // Spaces and semicolons used to separate agents too.
  migrateValues: (values) => {
    const { agents = "" } = values;
    const hasOldSeparator = /;|[^\s,]\s+[^\s,]/.test(agents) && !/["“#]/.test(agents);
    return {
      question: values.entails ? "entails" : "sat",
      ...values,
      agents: hasOldSeparator ? splitNames(agents).join(", ") : agents,
    };
  },
  createSolver: (context) => () => {
    const { formula, question, entails, agents, frames, finite } = context.values;
    return context.output.sendRequest("result", {
      job: "sat",
      formula,
      valid: question === "valid",
      ...(question === "entails" ? { entails } : {}),
      finite: finite !== "",
      agents,
      ...(frames ? { frames } : {}),
      ...getSyntaxMember(context.values),
      model: true,
      core: true,
      tableau: true,
    });
  },
  examples: [
    {
      title: "Two goals, two strategies",
      explanation:
        "Agent a can keep p for ever, and can also end it. Each quantifier has a strategy of its own, so the model gives the agent a choice.",
      values: { formula: "<<a>>G p & <<a>>F ~p" },
    },
    {
      title: "Two goals, one strategy",
      explanation:
        "Under one quantifier, a single strategy must serve both goals. The eventuality is put off for ever, so rule E3 removes the state.",
      values: { formula: "<<a>>(G p & F ~p)" },
    },
    {
      title: "Rivals",
      explanation:
        "Coalitions with no common member can play their strategies at once, so they cannot force opposites. The third conjunct is no part of the conflict.",
      values: { formula: "<<a>>X p & <<b>>X ~p & <<a,b>>G q" },
    },
    {
      title: "Coalitions that overlap",
      explanation:
        "Agent b belongs to both coalitions and cannot serve both at once. So each may have the power to get its way.",
      values: { formula: "<<a,b>>X p & <<b,c>>X ~p" },
    },
    {
      title: "Infinitely often",
      explanation:
        "Nested temporal operators go beyond ATL. If a brings p back again and again, b cannot end it for good.",
      values: { formula: "<<a>>G F p & <<b>>F G ~p" },
    },
    {
      title: "Settled, but never for certain",
      explanation:
        "On every path p settles, yet one path never comes to a state from which p is guaranteed. The model shows how both can be.",
      values: { formula: "A F G p & ~A F A G p" },
    },
    {
      title: "LTL: a server that alternates",
      explanation: "With no quantifier, a formula speaks of one path, and its model is a lasso.",
      values: { formula: "G(request -> X grant) & G F request & G ~(request & grant)" },
    },
    {
      title: "Valid: joining forces",
      explanation:
        "What two separate agents can each force, they can force together. The tableau is that of the negation, and it is closed.",
      values: { formula: "<<a>>X p & <<b>>X q -> <<a,b>>X(p & q)", question: "valid" },
    },
    {
      title: "Not valid: one side must win",
      explanation:
        "When agents move at the same time, it may be that neither can force anything. The countermodel is the game of matching pennies.",
      values: { formula: "<<a>>X p | <<b>>X ~p", question: "valid" },
    },
    {
      title: "Entailment: which premises matter?",
      explanation:
        "Requests keep coming and each is granted, so grants keep coming. The third premise is not needed.",
      values: {
        formula: "G(request -> F grant);\nG F request;\nG(cancel -> X ~grant)",
        question: "entails",
        entails: "G F grant",
      },
    },
    {
      title: "Finite traces: the last step decides",
      explanation:
        "On a finite trace, both sides say that p holds at the last step. Over infinite traces this is not valid.",
      values: { formula: "G F p -> F G p", question: "valid", finite: "1" },
    },
    {
      title: "Frames: reflexive, but not transitive",
      explanation:
        "Axiom 4 fails on a reflexive frame, as the countermodel shows. Choose S4, and it is valid.",
      values: { formula: "Box p -> Box Box p", question: "valid", frames: "T" },
    },
  ],
  syntax: [
    ...LTL_SYNTAX,
    ...EXTENDED_LTL_SYNTAX,
    ...QUANTIFIER_SYNTAX,
    ["Box p, Diamond p, K{a} p", "at all successors, at some, a knows it"],
    ["f; g", "a list of conjuncts"],
  ],
  method: [
    "Models are concurrent games, with just the agents that the formula names. Strategies see everything and remember everything.",
    "Phase 1 expands each prestate, a set of obligations, into the states that could meet it. A state leads to one prestate for each family of obligations that a joint action can serve. Phase 2 bypasses the prestates.",
    "Phase 3 removes states: by rule E2 if a successor has no state left, and by rule E3 if some path formula must be broken, as when an eventuality is put off for ever. The formula is satisfiable if its prestate keeps a state.",
  ],
};
