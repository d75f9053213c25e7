// Lays graphs out in workers. Graphviz cannot be stopped, so an abort ends its worker.
import { findElement } from "../dom";
import { decodeEmbeddedFile } from "../embedded";
// The file is embedded under this id. Inlined in the page's script, it would delay the first input.
import workerId from "./layout.worker?worker&url";

const MAX_CACHED_LAYOUTS = 16;
const layoutCache = new Map<string, string>();
let workerUrl: Promise<string> | undefined;
let idle: Promise<Worker> | undefined;

async function createWorker(): Promise<Worker> {
  workerUrl ??= decodeEmbeddedFile(findElement(document, `[id="${workerId}"]`).textContent)
    .arrayBuffer()
    .then((source) => URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  return new Worker(await workerUrl);
}

export function preloadLayoutWorker(): void {
  idle ??= createWorker();
}

export function getCachedLayout(dot: string): string | undefined {
  return layoutCache.get(dot);
}

// Returns undefined after an abort, and an empty string if Graphviz fails.
export async function computeLayout(dot: string, signal: AbortSignal): Promise<string | undefined> {
  const pendingWorker = idle ?? createWorker();
  idle = undefined;
  const worker = await pendingWorker;
  return new Promise((resolve) => {
    const finish = (svg: string | undefined): void => {
      signal.removeEventListener("abort", cancel);
      if (svg && idle === undefined) idle = pendingWorker;
      else worker.terminate();
      if (layoutCache.size >= MAX_CACHED_LAYOUTS) layoutCache.clear();
      if (svg) layoutCache.set(dot, svg);
      resolve(svg);
    };
    const cancel = (): void => {
      finish(undefined);
    };
    signal.addEventListener("abort", cancel);
    worker.onmessage = ({ data }: MessageEvent<string>) => {
      finish(data);
    };
    worker.onerror = () => {
      finish("");
    };
    if (signal.aborted) cancel();
    else worker.postMessage(dot);
  });
}
