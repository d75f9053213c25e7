// Sends jobs to `tactus serve`, which answers with a line for each message.
import {
  CANCELLED,
  type Engine,
  isNotification,
  type Notification,
  type Request,
  type Result,
} from "./protocol";

async function* readLines(body: ReadableStream<BufferSource>): AsyncGenerator<string> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let line = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const [first = "", ...others] = chunk.value.split("\n");
    line += first;
    for (const next of others) {
      yield line;
      line = next;
    }
  }
}

export class ServerEngine implements Engine {
  readonly description = "Jobs run natively on this machine, through “tactus serve”.";

  async answer(
    request: Request,
    onNotification: (news: Notification) => void,
    signal: AbortSignal,
  ): Promise<Result> {
    let result: Result = {
      verdict: "error",
      message: "the server does not answer; is “tactus serve” still running?",
    };
    try {
      const { body } = await fetch("answer", {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(request),
        signal,
      });
      for await (const line of body === null ? [] : readLines(body)) {
        const message = JSON.parse(line) as Notification | Result;
        if (isNotification(message)) onNotification(message);
        else result = message;
      }
    } catch {
      if (signal.aborted) return CANCELLED;
    }
    return result;
  }

  getAdvice(reason: string): string {
    if (reason === "time") return "Start the server with a larger --timeout.";
    return reason === "memory" ? "Start the server with a larger --memory." : "";
  }
}
