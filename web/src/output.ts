// The right half of a view: it sends requests, and shows their progress and results.
import { createButton, createElement } from "./dom";
import type { Engine, Notification, Request, Result } from "./engine/protocol";
import { BINARY_AIGER_ADVICE, isBinaryAiger } from "./input/file-text";
import type { Form } from "./input/form";
import { Pane } from "./result/pane";

// A quick job shows nothing but its result, so that the page does not flicker.
const PROGRESS_DELAY_MS = 200;

const REASONS: Record<string, string> = {
  time: "Unknown: out of time",
  memory: "Unknown: out of memory",
  "worker died": "Unknown: the job died",
};

class SupersededError extends Error {}

// Such an input may also have been pasted, or be from a link.
function findBinaryInputError(request: Request): Result | undefined {
  const input = ["model", "program"].find((name) => {
    const text = request[name];
    return typeof text === "string" && isBinaryAiger(text);
  });
  if (input === undefined) return undefined;
  return { verdict: "error", input, line: 1, column: 1, message: `this ${BINARY_AIGER_ADVICE}` };
}

export class Output {
  readonly element = createElement("section", {
    className: "result",
    ariaLabel: "Result",
    tabIndex: -1,
  });
  private readonly panes = new Map<string, Pane>();
  private readonly progress = createElement("span");
  private readonly busy = createElement("div", { className: "busy row", hidden: true });
  private readonly announcement = createElement("p", {
    className: "visually-hidden",
    role: "status",
  });
  private readonly staleNote = createElement("p", { className: "note stale-note" });
  private running = new AbortController();

  constructor(
    private readonly engine: Engine,
    private readonly form: Form,
  ) {
    const cancel = createButton("Cancel", () => {
      this.running.abort();
    });
    this.busy.append(createElement("progress", { ariaLabel: "Working" }), this.progress, cancel);
    this.element.append(this.busy, this.announcement, this.staleNote);
  }

  get isStale(): boolean {
    return this.element.classList.contains("stale");
  }

  markStale(reason: string): void {
    this.staleNote.textContent = reason;
    this.element.classList.add("stale");
  }

  // Panes appear in the order in which they are first named.
  getPane(name: string): Pane {
    const pane = this.panes.get(name) ?? new Pane();
    if (!this.panes.has(name)) this.element.append(pane.element);
    this.panes.set(name, pane);
    return pane;
  }

  // Aborts the previous `work`, whose `sendRequest` then throws.
  async run(work: () => Promise<void>, clearsPanes: boolean): Promise<void> {
    const previous = this.running;
    const running = (this.running = new AbortController());
    previous.abort();
    this.form.refresh();
    this.element.classList.remove("stale");
    this.element.ariaBusy = "true";
    this.announcement.textContent = "";
    if (clearsPanes) for (const pane of this.panes.values()) pane.clear();
    const timer = setTimeout(() => {
      if (this.running === running) this.busy.hidden = false;
    }, PROGRESS_DELAY_MS);
    try {
      await work();
    } catch (error) {
      if (!(error instanceof SupersededError)) throw error;
    } finally {
      clearTimeout(timer);
      if (this.running === running) this.clearBusyState();
    }
  }

  private clearBusyState(): void {
    if (this.busy.contains(document.activeElement)) this.element.focus();
    this.busy.hidden = true;
    this.element.ariaBusy = "false";
    const headline =
      this.element.querySelector(".outcome strong") ?? this.element.querySelector(".verdict h2");
    this.announcement.textContent = headline?.textContent ?? "";
  }

  // Shows the result in a pane, also if it is an error or an unknown verdict. `getErrorNote` may
  // return a note, possibly empty, to show in place of an error that is no fault of the input.
  async sendRequest(
    paneName: string,
    request: Request,
    getErrorNote?: (error: Result) => string | undefined,
  ): Promise<Result> {
    const { running } = this;
    const pane = this.getPane(paneName);
    const preview = { html: "", timer: 0 };
    const onNotification = (notification: Notification): void => {
      if ("progress" in notification) {
        this.progress.textContent = `${preview.html ? "Gathering evidence" : "Working"}: ${notification.progress}`;
      } else {
        preview.html = notification.preview;
        preview.timer = window.setTimeout(
          pane.show.bind(pane, notification.preview),
          PROGRESS_DELAY_MS,
        );
      }
    };
    this.progress.textContent = "Working";
    const result =
      findBinaryInputError(request) ??
      (await this.engine.answer({ ...request, html: true }, onNotification, running.signal));
    clearTimeout(preview.timer);
    if (this.running !== running) throw new SupersededError();
    pane.show(result.html ?? preview.html);
    if (result.verdict === "error") this.showError(pane, result, getErrorNote?.(result));
    else if (result.html === undefined)
      this.showUnknown(pane, result.reason ?? "", preview.html !== "");
    return result;
  }

  private showError(pane: Pane, error: Result, note: string | undefined): void {
    const { input = "", message = "", line = 0, column = 0 } = error;
    if (note !== undefined) {
      if (note !== "") pane.element.append(createElement("p", { className: "note" }, note));
      return;
    }
    const label = this.isStale ? undefined : this.form.markError(input, message, line, column);
    pane.showBanner("Error", label ? `${label}, line ${line}: ${message}` : message, "no error");
  }

  private showUnknown(pane: Pane, reason: string, hasPreview: boolean): void {
    const advice = reason === "cancelled" ? "" : this.engine.getAdvice(reason);
    const headline = REASONS[reason] ?? "Cancelled";
    if (hasPreview) {
      const text = `What is shown stands, but the rest was not finished. ${advice}`;
      pane.element.append(createElement("p", { className: "note" }, text));
    } else {
      pane.showBanner(headline, advice || "There is no verdict.", "neutral");
    }
  }
}
