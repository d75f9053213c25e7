import collisionFreedom from "../../../examples/collision-freedom.mlsl?raw";
import model from "../../../examples/motorway.road?raw";
import potentialCollision from "../../../examples/potential-collision.mlsl?raw";
import roomToOvertake from "../../../examples/room-to-overtake.mlsl?raw";
import safeDistance from "../../../examples/safe-distance.mlsl?raw";
import type { Example, View } from "./view";

function createExample(title: string, explanation: string, file: string): Example {
  const stripComments = (text: string): string =>
    text
      .replace(/^\/\*.*?\*\//s, "")
      .replace(/^ +| +(?= )/gm, "")
      .trim();
  return {
    title,
    explanation,
    values: { model: stripComments(model), formula: stripComments(file) },
  };
}

export const traffic: View = {
  id: "traffic",
  title: "Traffic",
  question: "Does a snapshot of a motorway satisfy an MLSL formula?",
  action: "Check",
  fields: [
    { kind: "document", name: "model", label: "Road", file: "snapshot.road" },
    { kind: "formula", name: "formula", label: "Formula", file: "formula.mlsl" },
  ],
  createSolver: (context) => () =>
    context.output.sendRequest("result", { job: "traffic", ...context.values }),
  examples: [
    createExample(
      "Safe distance",
      "No car may be less than 15 behind the next one on its lane. Ego is too close to the lorry.",
      safeDistance,
    ),
    createExample(
      "Collision freedom",
      "No two reservations overlap. Move a car onto another to see a violation.",
      collisionFreedom,
    ),
    createExample(
      "Potential collision",
      "Ego may change lane only if its claim meets no other car's reservation or claim.",
      potentialCollision,
    ),
    createExample(
      "Room to overtake",
      "Is the next lane free beside ego, from 20 behind it to 60 ahead?",
      roomToOvertake,
    ),
  ],
  syntax: [
    ["ext=[0,300] lanes=[1,3] ego=E", "the view, and the car that has it"],
    ["(lane,position,length,car)", "a reservation; a claim has square brackets"],
    ["re(c), cl(c), free", "c reserves this stretch of one lane; claims it; nobody does"],
    ["length < 15, height = 2, c = d", "comparisons"],
    ["!f, f & g, f | g, f --> g", "not, and, or, implies"],
    ["f ; g", "f behind g"],
    ["f / g", "f on higher lanes than g"],
    ["<@ f @>", "f somewhere"],
    ["forall c in cars. f", "also exists, and over lanes or exts, the reals"],
  ],
  method: [
    "A formula is true or false of a view: a stretch of road and a range of lanes. Positions are exact decimals, and all chop points are considered at once.",
    "Recordings from SUMO are for the command: tactus traffic --fcd.",
  ],
};
