// The monitor's verdict at the top of the requirements view, with the row at which a trace fails.
import { createElement } from "../dom";
import type { Result } from "../engine/protocol";
import type { Pane } from "../result/pane";
import { isTable } from "./trace-fields";
import type { ViewContext } from "./view";

const MAX_ROW_LENGTH = 2000;

function showFailure(context: ViewContext, pane: Pane, result: Result): void {
  const { step = 0, trace_line: line } = result;
  if (result.at_end || line === undefined) {
    const position = result.at_end ? "At its end" : `At step ${step}`;
    pane.showBanner("The trace fails", `${position}; “Try actions” says why.`, "no");
    return;
  }
  const { trace = "", jsonl } = context.values;
  const lines = trace.split("\n", line);
  const hasHeader = isTable(context.values) && !jsonl;
  const rows = [...(hasHeader ? lines.slice(0, 1) : []), lines[line - 1] ?? ""];
  pane.showBanner(
    "The trace fails",
    `At step ${step}, on line ${line}; “Try actions” says why.`,
    "no",
    createElement("pre", {}, rows.map((row) => row.slice(0, MAX_ROW_LENGTH)).join("\n")),
  );
  context.markLine("trace", "the trace fails here", line);
}

// With an empty trace, the verdict is about the requirements alone.
export function showTraceVerdict(context: ViewContext, result: Result, isEmpty: boolean): void {
  const pane = context.output.getPane("verdict");
  const { verdict, step = 0, line = 0, message = "" } = result;
  const steps = `${step} ${step === 1 ? "step" : "steps"}`;
  pane.clear();
  if (verdict === "fails" && step === 0) {
    // Otherwise the check of the requirements says so.
    if (context.values.language !== "english" || context.values.finite)
      pane.showBanner("Unsatisfiable", "No run meets this formula.", "no");
  } else if (isEmpty || result.input === "specification") {
    return;
  } else if (verdict === "fails") {
    showFailure(context, pane, result);
  } else if (verdict === "holds") {
    const text = result.at_end ? "It is complete." : "No later step can change that.";
    pane.showBanner("The trace meets the requirements", `After ${steps}. ${text}`, "yes");
  } else if (verdict === "open") {
    const text = `After ${steps}. Later steps could still violate a requirement.`;
    pane.showBanner("No violation so far", text, "neutral");
  } else if (verdict === "error") {
    const text = line > 0 ? `Line ${line}: ${message}` : message;
    pane.showBanner("The trace cannot be read", text, "no error");
  } else {
    pane.showBanner("No verdict on the trace", "The monitor did not finish.", "neutral");
  }
}
