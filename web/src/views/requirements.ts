import boiler from "../../../examples/boiler.txt?raw";
import car from "../../../examples/self-driving-car.txt?raw";
import drive from "../../../examples/drive.txt?raw";
import speedLog from "../../../examples/speed.csv?raw";
import type { Values } from "../input/field";
import { inferTraceFormat, TRACE_FIELDS } from "./trace-fields";
import { TraceSimulator } from "./trace-simulator";
import { EXTENDED_LTL_SYNTAX, FINITE_FIELD, LTL_SYNTAX, SYNTAX_FIELD, type View } from "./view";

export const requirements: View = {
  id: "requirements",
  title: "Requirements",
  question: "What do these sentences mean, and which actions do they allow?",
  action: "Translate",
  fields: [
    {
      kind: "document",
      name: "specification",
      label: "Requirements",
      file: ({ language }) => `requirements.${language === "ltl" ? "ltl" : "txt"}`,
    },
    {
      kind: "choice",
      name: "language",
      label: "Written in",
      option: "--english",
      choices: [
        ["english", "English, one a line"],
        ["ltl", "LTL"],
      ],
    },
    { ...SYNTAX_FIELD, isShown: ({ language }) => language === "ltl" },
    {
      kind: "text",
      name: "inputs",
      label: "Inputs",
      option: "--inputs",
      placeholder: "to check realizability",
      isShown: ({ language, finite }) => language === "english" && !finite,
    },
    {
      kind: "choice",
      name: "acceptance",
      label: "Automaton",
      choices: [
        ["buchi", "Büchi"],
        ["parity", "Deterministic parity"],
      ],
      isShown: ({ finite }) => !finite,
    },
    FINITE_FIELD,
    ...TRACE_FIELDS,
  ],
  inferValues: (field, fileName): Values => {
    if (field === "trace") return inferTraceFormat(fileName);
    if (/\.ltl$/i.test(fileName)) return { language: "ltl" };
    return /^requirements.*\.txt$/i.test(fileName) ? { language: "english" } : {};
  },
  createSolver: (context) => {
    const simulator = new TraceSimulator(context);
    return () => simulator.start();
  },
  examples: [
    {
      title: "A lift door",
      explanation:
        "Take a step with door_open and lift_moves, and it is refused. Take one with button_pressed, and the automaton below waits for the door.",
      values: {
        specification:
          "Safe:  never the door is open and the lift moves\nServe: the door is open responds to the button is pressed\n",
      },
    },
    {
      title: "A self-driving car",
      explanation:
        "The car has just changed lane with a pedestrian ahead. No rule is broken yet, but no next step can satisfy the three that are named.",
      values: { specification: car, trace: drive },
    },
    {
      title: "Requirements in conflict",
      explanation: "Each sounds reasonable. Three of the four cannot hold together.",
      values: {
        specification:
          "Test:   infinitely often the alarm rings\nEscape: whenever the alarm rings, next the door is open\nSecure: eventually always the door is not open\nLight:  whenever the door is open, the lamp is on\n",
      },
    },
    {
      title: "Consistent, but not realizable",
      explanation:
        "The environment chooses the inputs, and may keep the lift moving after a call. Clear “Inputs”, and no conflict is found.",
      values: {
        specification:
          "Open: When the button is pressed, the door shall open within 2 steps.\nSafe: While the lift is moving, the door shall not open.\n",
        inputs: "the button is pressed, the lift is moving",
      },
    },
    {
      title: "EARS: a steam boiler",
      explanation:
        "Sentences with “shall”, numbers and durations. The file declares its inputs, and no controller can start a boiler that stays dry.",
      values: { specification: boiler },
    },
    {
      title: "FRETish: an autopilot",
      explanation:
        "Sentences with “satisfy” mean what they do in NASA's FRET. A controller can meet these, whatever the inputs are.",
      values: {
        specification:
          "Warn: whenever low_fuel the autopilot shall within 2 ticks satisfy warning\nGear: whenever airborne the autopilot shall immediately satisfy !gear_down\n",
        inputs: "low_fuel, airborne",
      },
    },
    {
      title: "From LTL to English",
      explanation:
        "No deterministic Büchi automaton can do this: it has to guess when the last fault has passed. Compare the parity automaton.",
      values: { specification: "F G ~fault", language: "ltl" },
    },
    {
      title: "A finite trace",
      explanation:
        "The trace is complete, so the second request is never granted. Untick “Traces are finite”, and it is only pending.",
      values: {
        specification: "G(request -> F grant)",
        language: "ltl",
        finite: "1",
        trace: "request\ngrant\nrequest\n",
      },
    },
    {
      title: "A numeric log, with its plot",
      explanation:
        "The car speeds at 0.5 s and brakes at 3.15 s, which is more than two seconds later. The plot shades the violation.",
      values: {
        specification: "G(speed > 120 -> F[0,2s] brake)",
        language: "ltl",
        trace: speedLog,
        csv: "1",
        plot: "1",
      },
    },
  ],
  syntax: [
    ["Name: the door is open", "a label, and a phrase that becomes the atom door_open"],
    ["not P, P and Q, P or Q", "parentheses group"],
    ["always P, never P, eventually P, next P", "G, G ~, F, X"],
    ["infinitely often P, eventually always P", "G F, F G"],
    ["P until Q, P unless Q", "U, W"],
    ["P within 2 steps, P for 2 steps", "bounded"],
    ["P precedes Q, Q responds to P", "order and response"],
    ["whenever P, Q", "at every step; “if P then Q” is about the first only"],
    ["While P, the S shall R", "EARS: R holds at every step with P"],
    ["When P, the S shall R within 2 s", "EARS: a response; without a deadline, eventually"],
    [
      "in M mode, upon P the S shall always satisfy Q",
      "FRETish: scope, condition, timing, response",
    ],
    ["the speed exceeds 50", "the comparison speed > 50"],
    ["inputs: speed, the key is turned", "a line that declares the environment's signals"],
    ["assume: never start and stop", "an assumption about the environment"],
    ...LTL_SYNTAX,
    ...EXTENDED_LTL_SYNTAX,
    ["F[0,2s] brake", "within two seconds, by the clock of a log"],
  ],
  method: [
    "A sentence has one reading, or is refused. The requirements are then checked for conflicts, and for those that follow from others or can never be triggered.",
    "With inputs, the requirements must also be realizable: a controller has to meet them, whatever values the environment gives to the inputs.",
    "A step is refused as soon as no continuation could satisfy all requirements, which can be before any one of them is broken.",
  ],
};
