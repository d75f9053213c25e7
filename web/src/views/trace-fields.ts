// The fields of a trace and of its format, and the members of `monitor` that they fill.
import type { Field, Values } from "../input/field";

export const isTable = ({ csv, jsonl }: Values): boolean => Boolean(csv) || Boolean(jsonl);
const hasTrace = (values: Values): boolean => isTable(values) || Boolean(values.trace);

export const TRACE_FIELDS: Field[] = [
  {
    kind: "document",
    name: "trace",
    label: "Trace",
    file: ({ csv, jsonl }) => (jsonl ? "trace.jsonl" : `trace.${csv ? "csv" : "txt"}`),
    placeholder: "The true atoms, one step a line",
  },
  { kind: "flag", name: "csv", label: "The trace is a CSV table", option: "--csv" },
  { kind: "flag", name: "jsonl", label: "The trace is JSON Lines", option: "--jsonl" },
  {
    kind: "text",
    name: "time",
    label: "Clock",
    option: "--time",
    placeholder: "time, timestamp or t",
    isShown: isTable,
  },
  {
    kind: "text",
    name: "map",
    label: "Columns",
    option: "--map",
    placeholder: "atom=column, …",
    isShown: isTable,
  },
  {
    kind: "flag",
    name: "hold",
    label: "An empty cell keeps its value",
    option: "--hold",
    isShown: isTable,
  },
  { kind: "flag", name: "all", label: "List all violations", option: "--all", isShown: hasTrace },
  { kind: "flag", name: "plot", label: "Plot the signals", isShown: hasTrace },
];

export function inferTraceFormat(fileName: string): Values {
  return {
    csv: /\.[ct]sv$/i.test(fileName) ? "1" : "",
    jsonl: /\.(jsonl|ndjson|json)$/i.test(fileName) ? "1" : "",
  };
}

// Hidden fields are left out.
export function getTraceMembers(values: Values): object {
  const { trace, csv, jsonl, time = "", map = "", hold, all, plot } = values;
  const members = { trace, all: all !== "", plot: plot !== "" };
  if (!isTable(values)) return members;
  return {
    ...members,
    csv: csv !== "",
    jsonl: jsonl !== "",
    time: time.trim(),
    map: map.split(/[,;]/).filter((entry) => entry.trim() !== ""),
    hold: hold !== "",
  };
}
