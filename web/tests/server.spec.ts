// The guards and limits of `tactus serve`, on servers that the tests start.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type ClientRequest, type IncomingMessage, request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { COMMAND, type Server, startServer } from "../tools/product.ts";
import { expect, generatePigeonholeFormula, test as base } from "./workbench-page.ts";

const EASY = { job: "sat", formula: "p" };
const HARD = { job: "sat", formula: generatePigeonholeFormula(14) };

const test = base.extend<{ serve: (...options: string[]) => Promise<Server> }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern
  serve: async ({}, use) => {
    let server: Server | undefined;
    await use(async (...options) => (server = await startServer(...options)));
    server?.stop();
  },
});

function postRequest(
  server: Server,
  body: object,
  headers: Record<string, string> = {},
): ClientRequest {
  const sent = request(`${server.address}answer`, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...headers },
  });
  return sent.end(JSON.stringify(body));
}

async function waitForResponse(sent: ClientRequest): Promise<IncomingMessage> {
  return ((await once(sent, "response")) as [IncomingMessage])[0];
}

async function getStatusCode(sent: ClientRequest): Promise<number | undefined> {
  return (await waitForResponse(sent)).resume().statusCode;
}

async function readResult(sent: ClientRequest): Promise<unknown> {
  return JSON.parse((await text(await waitForResponse(sent))).trim().split("\n").at(-1) ?? "");
}

function listChildProcesses(server: Server): number[] {
  const { stdout } = spawnSync("pgrep", ["-P", `${server.pid}`], { encoding: "utf8" });
  return stdout.split("\n").filter(Boolean).map(Number);
}

test("it listens on loopback alone, and does not share its port", async ({ serve }) => {
  const { port } = new URL((await serve()).address);
  const suffix = `:${Number(port).toString(16).toUpperCase().padStart(4, "0")}`;
  const sockets = readFileSync("/proc/net/tcp", "utf8").split("\n");
  const listening = sockets
    .map((line) => line.trim().split(/\s+/))
    .filter((row) => row[3] === "0A");
  expect(listening.map((row) => row[1]).filter((at) => at?.endsWith(suffix))).toEqual([
    `0100007F${suffix}`,
  ]);
  expect(spawnSync(COMMAND, ["serve", `--port=${port}`], { timeout: 10_000 }).status).toBe(2);
});

test("it refuses a foreign Host or Origin", async ({ serve }) => {
  const server = await serve();
  const { origin, port } = new URL(server.address);
  expect(await getStatusCode(postRequest(server, EASY, { Origin: origin }))).toBe(200);
  expect(await getStatusCode(postRequest(server, EASY, { Host: `localhost:${port}` }))).toBe(200);
  for (const Host of ["other.test", `localhost.other.test:${port}`])
    expect(await getStatusCode(postRequest(server, EASY, { Host, Origin: `http://${Host}` }))).toBe(
      403,
    );
  for (const Origin of ["http://other.test", "null", "http://127.0.0.1:1"])
    expect(await getStatusCode(postRequest(server, EASY, { Origin }))).toBe(403);
  expect(
    await getStatusCode(request(server.address, { headers: { Host: "other.test" } }).end()),
  ).toBe(403);
  expect(await getStatusCode(postRequest(server, EASY, { "Content-Type": "text/plain" }))).toBe(
    415,
  );
});

test("it refuses a request that is too large, or hides its size", async ({ serve }) => {
  const server = await serve();
  expect(await getStatusCode(postRequest(server, EASY, { "Content-Length": `${65 << 20}` }))).toBe(
    413,
  );
  expect(await getStatusCode(postRequest(server, EASY, { "Transfer-Encoding": "chunked" }))).toBe(
    411,
  );
  expect(await getStatusCode(postRequest(server, EASY, { "Content-Encoding": "gzip" }))).toBe(411);
});

test("it reads no file that a request names", async ({ serve }) => {
  const server = await serve();
  expect(await getStatusCode(request(`${server.address}package.json`).end())).toBe(404);
  const model = "../examples/mutex.json";
  expect(
    await readResult(postRequest(server, { job: "check", model, formula: "true" })),
  ).toMatchObject({
    verdict: "error",
    input: "model",
  });
});

test("it limits its jobs, and ends one whose client has gone", async ({ serve }) => {
  const server = await serve("--jobs=1");
  const running = await waitForResponse(postRequest(server, HARD));
  expect(await getStatusCode(postRequest(server, EASY))).toBe(503);
  running.destroy();
  await expect.poll(() => listChildProcesses(server)).toEqual([]);
  await expect.poll(() => readResult(postRequest(server, EASY))).toMatchObject({ verdict: "sat" });
});

test("a job that runs out of time or memory is unknown", async ({ serve }) => {
  const withTimeout = await serve("--timeout=0.2");
  expect(await readResult(postRequest(withTimeout, HARD))).toMatchObject({
    verdict: "unknown",
    reason: "time",
  });
  withTimeout.stop();
  const withMemoryLimit = await serve("--memory=1M");
  expect(await readResult(postRequest(withMemoryLimit, HARD))).toMatchObject({
    verdict: "unknown",
    reason: "memory",
  });
});

test("a job that crashes affects no other job", async ({ serve }) => {
  const server = await serve();
  const result = readResult(postRequest(server, HARD));
  await expect.poll(() => listChildProcesses(server)).toHaveLength(1);
  for (const child of listChildProcesses(server)) process.kill(child, "SIGKILL");
  expect(await result).toEqual({ verdict: "unknown", reason: "worker died" });
  expect(await readResult(postRequest(server, EASY))).toMatchObject({ verdict: "sat" });
});

test("a client that does not read its result holds no slot", async ({ serve }) => {
  const server = await serve("--jobs=1");
  // The result repeats this name several times, which is more than the socket buffers hold.
  const state = "s".repeat(4 << 20);
  const model = JSON.stringify({ states: [state], transitions: [[state, state]] });
  const body = { job: "check", model, formula: "true", html: true };
  const unread = await waitForResponse(postRequest(server, body));
  await expect.poll(() => listChildProcesses(server)).toEqual([]);
  expect(await readResult(postRequest(server, EASY))).toMatchObject({ verdict: "sat" });
  unread.destroy();
});

test("it answers while many idle connections are still open", async ({ serve }) => {
  const server = await serve();
  const { hostname, port } = new URL(server.address);
  const sockets = Array.from({ length: 60 }, () => connect(Number(port), hostname).resume());
  await Promise.all(sockets.map((socket) => once(socket, "connect")));
  for (const socket of sockets.slice(30)) socket.write("POST /answer HTTP/1.1\r\n");
  expect(await readResult(postRequest(server, EASY))).toMatchObject({ verdict: "sat" });
  expect(sockets.filter((socket) => socket.readyState !== "open")).toHaveLength(0);
  for (const socket of sockets) socket.destroy();
});
