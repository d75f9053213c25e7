// The synthesis view: the simulator of a controller, and the evidence that there is none.
import { execFileSync } from "node:child_process";
import { COMMAND } from "../tools/product.ts";
import { type WorkbenchPage, expect, test } from "./workbench-page.ts";

// Each row is its heading, then its values.
async function expectSignalRows(workbench: WorkbenchPage, rows: string[]): Promise<void> {
  await expect(workbench.result.locator(".signals tbody tr")).toHaveText(rows);
}

test("steps are taken, undone and reset, and the picture follows", async ({ workbench, page }) => {
  await workbench.open("synth", { formula: "~g & G(r <-> X g)", inputs: "r" });
  await expect(page.locator(".node.lit")).toHaveText([/0/]);
  await workbench.getButton("r").click();
  await workbench.getButton("Take this step").click();
  await expect(page.locator(".node.lit")).toHaveText([/1/]);
  await expect(page.locator(".edge.lit")).toHaveCount(1);
  await workbench.getButton("r").click();
  await workbench.getButton("Take this step").dblclick({ delay: 100 });
  await expectSignalRows(workbench, ["input r10", "output g01"]);
  await expect(page.locator(".node.lit")).toHaveText([/0/]);
  await workbench.getButton("Undo").click();
  await expectSignalRows(workbench, ["input r1", "output g0"]);
  await expect(page.locator(".node.lit")).toHaveText([/1/]);
  await workbench.getButton("Start again").click();
  await expectSignalRows(workbench, ["input r", "output g"]);
  await expect(page.locator(".node.lit")).toHaveText([/0/]);
  await expect(workbench.getButton("Undo")).toBeDisabled();
});

test("outputs are those of the specification for all values of the inputs", async ({
  workbench,
}) => {
  const formula = "G(x <-> (a | b) & (c | d)) & G(y <-> a & ~b | c & d)";
  await workbench.open("synth", { formula, inputs: "a, b, c, d" });
  await workbench.waitUntilIdle();
  // Each step toggles one input, in the order of a Gray code.
  await workbench.result.locator(".simulator").evaluate((simulator) => {
    const toggles = simulator.querySelectorAll<HTMLElement>(".toggle");
    for (let step = 1; step <= 16; ++step) {
      simulator.querySelector<HTMLElement>(".primary")?.click();
      toggles[Math.log2(step & -step)]?.click();
    }
  });
  await expectSignalRows(workbench, [
    "input a0110011001100110",
    "input b0011110000111100",
    "input c0000111111110000",
    "input d0000000011111111",
    "output x0000111001111110",
    "output y0100001011110010",
  ]);
});

test("a Moore controller shows its outputs before the step", async ({ workbench }) => {
  await workbench.open("synth", { formula: "g & G(r <-> X g)", outputs: "g", moore: "1" });
  await expect(workbench.result).toContainText("it sets g next");
  await workbench.getButton("Take this step").click();
  await expect(workbench.result).toContainText("it sets no output next");
});

test("a downloaded controller satisfies its specification", async ({ workbench, page }) => {
  const formula = "G(r -> X g) & G(~r -> X ~g)";
  await workbench.open("synth", { formula, inputs: "r" });
  const input = await workbench.readDownload(page.getByRole("link", { name: "as AIGER" }));
  expect(execFileSync(COMMAND, ["check", "-", formula], { input }).toString()).toMatch(/^holds/);
  expect(await workbench.readDownload(page.getByRole("link", { name: "as HOA" }))).toMatch(
    /^HOA: v1[^]*controllable-AP: 1/,
  );
});

test("a controller with too many states can only be downloaded", async ({ workbench, page }) => {
  await workbench.open("synth", { formula: "G(g <-> Y Y Y Y Y Y Y Y Y Y r)", inputs: "r" });
  await expect(workbench.result).toContainText("more than 1000 states");
  await expect(page.getByRole("link", { name: "as AIGER" })).toBeVisible();
});

test("an unrealizable specification has a core and a play", async ({ workbench }) => {
  const formula = "G(r -> g) & G(s -> ~g) & G F h";
  await workbench.open("synth", { formula, inputs: "r, s" });
  await expect(workbench.result.locator(".plain code")).toHaveText(["G(r -> g)", "G(s -> ~g)"]);
  await expect(workbench.result.locator(".signals tbody")).toContainText(/input r1input s1/);
});

test("a TLSF file replaces the signals of a formula, and is saved as TLSF", async ({
  workbench,
  page,
}) => {
  await workbench.open("synth", { formula: "G(a -> b)", inputs: "a", moore: "1" });
  const text = `// A relay
INFO { TITLE: "" DESCRIPTION: "" SEMANTICS: Mealy TARGET: Mealy }
MAIN { INPUTS { i; } OUTPUTS { o; } ASSERT { i <-> o; } }`;
  await workbench.openFile("Specification", "relay.tlsf", Buffer.from(text));
  await expectSignalRows(workbench, ["input i", "output o"]);
  await expect(workbench.getField("Inputs")).toBeHidden();
  const download = page.waitForEvent("download");
  await workbench.getButton("Save to a file: Specification").click();
  expect((await download).suggestedFilename()).toBe("specification.tlsf");
});
