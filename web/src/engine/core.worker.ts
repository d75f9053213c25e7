// Runs the core. Its first message is the gzipped core in Base64, and each later one a request.
// It posts null when it has started.
import load, { type Core } from "tactus-core";
import { decodeEmbeddedFile } from "../embedded";
import { isNotification, type Notification, type Result } from "./protocol";

export interface WorkerMessage {
  message: Notification | Result;
  needsNewWorker: boolean; // so that a new worker should take the next request
}

// WebAssembly memory never shrinks.
const MAX_RETAINED_BYTES = 256 << 20;

function postToPage(message: Notification | Result, needsNewWorker: boolean): void {
  postMessage({ message, needsNewWorker } satisfies WorkerMessage);
}

async function loadCore(base64: string): Promise<Core> {
  const wasmBinary = new Uint8Array(await decodeEmbeddedFile(base64).arrayBuffer());
  const send = (bytes: Uint8Array): void => {
    const message = JSON.parse(new TextDecoder().decode(bytes)) as Notification | Result;
    // The page shows the view. To copy a strategy of a million rules to it would take seconds.
    Reflect.deleteProperty(message, "results");
    postToPage(message, !isNotification(message) && bytes.buffer.byteLength > MAX_RETAINED_BYTES);
  };
  return load({ wasmBinary, send });
}

async function answerRequest(loading: Promise<Core>, request: string): Promise<void> {
  try {
    const core = await loading;
    const bytes = new TextEncoder().encode(request);
    const address = core._reserveRequest(bytes.length) >>> 0;
    core.HEAPU8.set(bytes, address);
    core._answerRequest();
  } catch (error) {
    // Browsers allow less recursion than Linux does.
    const isTooDeep = /call stack|too much recursion/i.test(String(error));
    postToPage({ verdict: "unknown", reason: isTooDeep ? "memory" : "worker died" }, true);
  }
}

let loading: Promise<Core> | undefined;
addEventListener("message", ({ data }: MessageEvent<string>) => {
  if (loading === undefined) loading = loadCore(data);
  else void answerRequest(loading, data);
});
// Chromium holds the page's messages back until it has seen the end of this script.
setTimeout(() => {
  postMessage(null);
});
