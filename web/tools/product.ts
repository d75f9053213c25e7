// The built command and page, for tests and benchmarks.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export const COMMAND = fileURLToPath(new URL("../../build/tactus", import.meta.url));
export const STATIC_PAGE = new URL("../../dist/index.html", import.meta.url).href;

export interface Server {
  address: string;
  pid: number;
  stop(): void;
}

export async function startServer(...options: string[]): Promise<Server> {
  const server = spawn(COMMAND, ["serve", "--port=0", ...options], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [firstOutput] = (await once(server.stdout, "data")) as [Buffer];
  const address = /http:\S+/.exec(firstOutput.toString())?.[0] ?? "";
  return { address, pid: server.pid ?? 0, stop: () => server.kill() };
}
