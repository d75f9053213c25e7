// Runs jobs in workers. A job is cancelled by terminating its worker; one idle worker is preloaded.
import type { WorkerMessage } from "./core.worker";
import CoreWorker from "./core.worker?worker&inline";
import {
  CANCELLED,
  type Engine,
  isNotification,
  type Notification,
  type Request,
  type Result,
} from "./protocol";

export class BrowserEngine implements Engine {
  readonly description = "Everything runs in this browser, and nothing leaves it.";
  private readonly idle: Worker[] = [];

  private constructor(private readonly coreBase64: string) {}

  // A browser starts a worker only while the page's thread is idle. After this wait, the core loads
  // in parallel with the construction of the page, and not after it.
  static async start(coreBase64: string): Promise<BrowserEngine> {
    const engine = new BrowserEngine(coreBase64);
    const worker = engine.createWorker();
    const { type } = await new Promise<Event>((resolve) => {
      worker.onmessage = worker.onerror = resolve;
    });
    if (type === "message") engine.idle.push(worker);
    return engine;
  }

  answer(
    request: Request,
    onNotification: (news: Notification) => void,
    signal: AbortSignal,
  ): Promise<Result> {
    const worker = this.idle.pop() ?? this.createWorker();
    return new Promise((resolve) => {
      const finish = (result: Result, needsNewWorker: boolean): void => {
        signal.removeEventListener("abort", cancel);
        worker.onmessage = worker.onerror = null;
        if (needsNewWorker || this.idle.length > 0) worker.terminate();
        else this.idle.push(worker);
        if (this.idle.length === 0) this.idle.push(this.createWorker());
        resolve(result);
      };
      const cancel = (): void => {
        finish(CANCELLED, true);
      };
      signal.addEventListener("abort", cancel);
      worker.onerror = () => {
        finish({ verdict: "unknown", reason: "worker died" }, true);
      };
      worker.onmessage = ({ data }: MessageEvent<WorkerMessage | null>) => {
        if (data === null) return;
        if (isNotification(data.message)) onNotification(data.message);
        else finish(data.message, data.needsNewWorker);
      };
      worker.postMessage(JSON.stringify(request));
    });
  }

  getAdvice(reason: string): string {
    const cause =
      reason === "memory"
        ? "This job needs more memory than a browser gives a page."
        : "The browser could not finish this job.";
    return `${cause} Run “tactus serve” and open the same input there: it has the whole machine.`;
  }

  private createWorker(): Worker {
    const worker = new CoreWorker();
    worker.postMessage(this.coreBase64);
    return worker;
  }
}
