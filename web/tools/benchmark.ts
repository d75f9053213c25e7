// Times the page in Chromium for bench/run.py. Each line of standard input is a question in JSON,
// and gets a line in answer.
import { type Browser, chromium, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { findChromium } from "./chromium.ts";
import { STATIC_PAGE, startServer } from "./product.ts";

type BenchmarkRequest = { request: string; seconds: number } | { served: boolean };

const VIEWS = ["sat", "synth", "check", "requirements", "hyper", "traffic"];

const computeMedian = (times: number[]): number =>
  times.sort((a, b) => a - b)[times.length >> 1] ?? NaN;

// The time at which the result and its pictures are in the page. These run in the browser.
const INIT_SCRIPT = `
  window.waitUntilIdle = () => new Promise((resolve) => {
    const checkIdle = () => document.querySelector('[aria-busy="false"]') && !document.querySelector(".waiting")
      && resolve(performance.now());
    new MutationObserver(checkIdle).observe(document, { subtree: true, attributes: true, childList: true });
  });
  window.opened = waitUntilIdle();
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (text) {
    if (text.startsWith("H4sI")) window.core = this; // gzip in Base64
    post.call(this, text);
  };
  window.selectExample = async (index) => {
    const menu = document.querySelector('[aria-label="Example"]');
    const [start, end] = [performance.now(), waitUntilIdle()];
    menu.value = index;
    menu.dispatchEvent(new Event("change"));
    return (await end) - start;
  };
  window.sendRequest = () => new Promise((resolve) => {
    const start = performance.now();
    core.onmessage = ({ data: { message } }) =>
      "progress" in message || "preview" in message || resolve([performance.now() - start, message.verdict ?? "done"]);
    core.postMessage(request);
  });`;

async function open(browser: Browser, address: string): Promise<[Page, number]> {
  const page = await browser.newPage();
  await page.addInitScript(INIT_SCRIPT);
  // For a new page, Chromium starts processes that keep two cores busy for a while.
  await sleep(1000);
  await page.goto(address);
  return [page, await page.evaluate<number>("opened")];
}

// The median and the maximum seconds to open a view, and the same to answer an example.
async function timeViews(browser: Browser, address: string): Promise<number[]> {
  const loadTimes = [];
  const answers = [];
  for (const view of VIEWS) {
    const [page, loadTime] = await open(browser, `${address}#${view}`);
    loadTimes.push(loadTime);
    const examples = await page.locator('[aria-label="Example"] option:enabled').count();
    for (let i = 1; i < examples; ++i)
      answers.push(await page.evaluate<number>(`selectExample(${i})`));
    await page.close();
  }
  return [loadTimes, answers].flatMap((times) => [
    computeMedian(times) / 1000,
    Math.max(...times) / 1000,
  ]);
}

async function getPeakRendererMegabytes(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const peaks = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) =>
      Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]),
    );
  return Math.max(...peaks) / 1024;
}

// The page is fresh, so the browser has not optimised the core yet.
async function timeRequest(browser: Browser, file: string, seconds: number): Promise<object> {
  const [page] = await open(browser, STATIC_PAGE);
  await page.evaluate(
    (request) => void Object.assign(window, { request }),
    readFileSync(file, "utf8"),
  );
  const answer = page
    .evaluate<[number, string | undefined]>("sendRequest()")
    .catch(() => undefined);
  const [time, verdict] = (await Promise.race([
    answer,
    sleep(seconds * 1000, undefined, { ref: false }),
  ])) ?? [seconds * 1000];
  const megabytes = await getPeakRendererMegabytes(browser);
  await page.close();
  return { seconds: time / 1000, verdict, megabytes };
}

const browser = await chromium.launch({ executablePath: findChromium() });
const server = await startServer();
try {
  for await (const line of createInterface(process.stdin)) {
    const question = JSON.parse(line) as BenchmarkRequest;
    const answer =
      "served" in question
        ? await timeViews(browser, question.served ? server.address : STATIC_PAGE)
        : await timeRequest(browser, question.request, question.seconds);
    console.log(JSON.stringify(answer));
  }
} finally {
  server.stop();
  await browser.close();
}
