import { execFileSync } from "node:child_process";

// The one that CHROMIUM names, or else the one on the PATH.
export function findChromium(): string {
  return process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
}
