import { execFileSync } from "node:child_process";
import { COMMAND } from "../tools/product.ts";
import { expect, test } from "./workbench-page.ts";

const VERDICTS = {
  sat: [
    "Satisfiable",
    "Unsatisfiable",
    "Unsatisfiable",
    "Satisfiable",
    "Unsatisfiable",
    "Satisfiable",
    "Satisfiable",
    "Valid",
    "Not valid",
    "Valid",
    "Valid",
    "Not valid",
  ],
  synth: ["Realizable", "Unrealizable", "Realizable", "Unrealizable", "Realizable", "Unrealizable"],
  check: ["Fails", "Fails", "Holds", "Holds", "Fails", "Fails", "Holds", "Fails", "Fails", "Holds"],
  requirements: [
    "Consistent",
    "The trace fails",
    "In conflict",
    "Unrealizable",
    "Unrealizable",
    "Realizable",
    undefined,
    "The trace fails",
    "The trace fails",
  ],
  hyper: ["It leaks", "It leaks", "No leak", "No leak", "It leaks", "No leak", "Holds"],
  traffic: ["Fails", "Holds", "Fails", "Fails"],
};

for (const [view, expected] of Object.entries(VERDICTS)) {
  test(
    `each example of ${view} has the verdict that it explains`,
    { tag: "@engine" },
    async ({ workbench, page }) => {
      await workbench.openFirstExample(view);
      const options = page.getByRole("combobox", { name: "Example" }).locator("option:enabled");
      const verdicts = [];
      for (const title of await options.allTextContents()) {
        await workbench.selectExample(title);
        await expect(page.locator(".explanation")).not.toBeEmpty();
        await expect(page.locator(".katex-error")).toHaveCount(0);
        verdicts.push((await workbench.verdict.allTextContents())[0]);
      }
      expect(verdicts).toEqual(expected);
    },
  );
}

test("a tableau has three phases, and a removed state says why", async ({ workbench, page }) => {
  await workbench.open("sat", { formula: "<<a>>(G p & F ~p)" });
  await expect(page.getByRole("tab")).toHaveText([/1 prestate|prestates/, /Phase 2/, /by E3/]);
  await expect(page.getByRole("tabpanel").locator(".nodes .katex").first()).toBeVisible();
  await page.getByRole("tabpanel").locator(".node a").first().click();
  await expect(page.getByRole("tabpanel").locator(".inspector")).toContainText(
    /Removed by E3: the eventuality .* cannot be fulfilled/,
  );
  await page.getByRole("tabpanel").getByRole("link", { name: /^P/ }).first().click();
  await expect(page.getByRole("tab", { selected: true })).toContainText("pretableau");
  await expect(page.getByRole("tabpanel").locator("svg").first()).toContainText("P0");
  expect(page.url()).toMatch(/#sat$/);
});

test("a conflict leaves out the conjuncts that do not matter", async ({ workbench }) => {
  await workbench.open("sat", { formula: "<<a>>X p & <<a,b>>G q & <<b>>X ~p" });
  const conjuncts = workbench.result.locator(".plain .formula");
  await expect(conjuncts).toHaveCount(2);
  await expect(conjuncts.last()).toHaveAttribute("title", "⟨⟨b⟩⟩X ¬p");
});

test(
  "a downloaded model satisfies its formula",
  { tag: "@engine" },
  async ({ workbench, page }) => {
    const formula = '<<a>>G "50% #1 é" & <<a>>F ~"50% #1 é"';
    await workbench.open("sat", { formula });
    const input = await workbench.readDownload(
      page.getByRole("link", { name: "Download the model" }),
    );
    expect(execFileSync(COMMAND, ["check", "-", formula], { input }).toString()).toMatch(/^holds/);
    expect(await workbench.readDownload(workbench.getButton("SVG"))).toMatch(
      /^<svg[^]*xmlns[^]*50% #1 é/,
    );
    expect(await workbench.readDownload(workbench.getButton("DOT"))).toMatch(/^digraph/);
  },
);

test("full screen pans and zooms, and Esc closes it", async ({ workbench, page }) => {
  await workbench.openFirstExample("sat");
  await workbench.getButton("Full screen").click();
  const node = page.getByRole("dialog").locator(".node").first();
  const box = async () => (await node.boundingBox()) ?? { x: 0, width: 0 };
  const { width } = await box();
  await page.keyboard.press("+");
  await expect.poll(async () => (await box()).width).toBeGreaterThan(width * 1.1);
  const { x } = await box();
  await page.mouse.move(300, 400);
  await page.mouse.down();
  await page.mouse.move(400, 400, { steps: 3 });
  await page.mouse.up();
  await expect.poll(async () => (await box()).x).toBeGreaterThan(x + 50);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(workbench.getButton("Full screen")).toBeFocused();
});

test("a counterexample is stepped through on a highlighted model", async ({ workbench, page }) => {
  const model = JSON.stringify({
    states: ["start", "safe", "bad"],
    initial: ["start"],
    labels: { bad: ["error"] },
    transitions: [
      ["start", "safe"],
      ["start", "bad"],
      ["safe", "safe"],
      ["bad", "bad"],
    ],
  });
  await workbench.open("check", { model, formula: "AG ~error" });
  await expect(page.locator('.node:has([fill="#d1fadf"])')).toHaveText([/safe/]);
  await expect(page.locator(".node.lit")).toHaveText([/start/]);
  await workbench.getButton("Next →").click();
  await expect(page.locator(".node.lit")).toHaveText([/bad/]);
  await expect(page.locator(".edge.lit")).toHaveCount(1);
  await expect(page.locator('[aria-current="step"]')).toHaveText(/bad error/);
});

test("buttons take, refuse and undo steps, and the automaton follows", async ({
  workbench,
  page,
}) => {
  await workbench.open("requirements", { specification: "Rule: whenever x, next y" });
  await expect(workbench.result.locator("td .formula")).toHaveAttribute("title", "G(x → X y)");
  await expect(page.locator(".node.lit")).toHaveText([/0/]);
  await workbench.getButton("x").click();
  await workbench.getButton("Take this step").click();
  await expect(workbench.getField("Trace")).toHaveText("x");
  await expect(page.locator(".node.lit")).toHaveText([/1/]);
  await workbench.getButton("Take this step").click();
  await expect(workbench.result.locator(".outcome")).toContainText(/Refused.*Rule/);
  await expect(page.locator(".trace:visible li")).toHaveCount(1);
  await workbench.getButton("Undo").click();
  await expect(page.locator(".trace:visible li")).toHaveCount(0);
  await expect(page.locator(".node.lit")).toHaveText([/0/]);
});

test("a table that is opened as a trace is monitored", async ({ workbench, page }) => {
  await workbench.open("requirements", { specification: "G(x -> X y)", language: "ltl" });
  const buffer = Buffer.from("\uFEFFX;Y\r\nTRUE;FALSE\r\nFALSE;FALSE\r\n");
  await workbench.openFile("Trace", "log.CSV", buffer);
  await expect(workbench.result.locator(".outcome")).toContainText("fails at step 2");
  await workbench.getButton("Start again").click();
  await expect(workbench.getField("Trace")).toHaveText("X;Y");
  await workbench.getButton("Take this step").click();
  await expect(workbench.getField("Trace")).toHaveText("-");
  await expect(page.getByRole("checkbox", { name: "CSV table" })).not.toBeChecked();
});

test("each formula of an ISPL model has a tab, and an overflow has a path", async ({
  workbench,
  page,
}) => {
  const model = (maximum: number): string => `Agent A Vars: x : 0 .. 2; end Vars
    Evolution: x = x + 1 if x < ${maximum}; end Evolution end Agent
    Evaluation two if A.x = 2; end Evaluation InitStates A.x = 0; end InitStates
    Formulae AF two; AG !two; end Formulae`;
  await workbench.open("check", { model: model(2) });
  await expect(page.getByRole("tab")).toHaveText([/1 holds/, /2 fails/]);
  await expect(page.getByRole("tabpanel").locator(".steps li")).toHaveText([
    /x = 0/,
    /x = 1/,
    /x = 2/,
  ]);
  await workbench.open("check", { model: model(3) });
  await expect(workbench.result).toContainText(/Model, line 2: .*not in 0 .. 2.*A.x = 2/);
});

test("leaking runs stand side by side", async ({ workbench }) => {
  const program = "==DOMAIN== h 1 o 1\n==BEGIN==\nh <- READH(0);\no := h\n==END==";
  await workbench.open("hyper", { program, property: "od" });
  await expect(workbench.result.getByRole("columnheader")).toHaveText(["Step", /Run/, /Run/]);
  const cells = workbench.result.locator("tr.wrong td");
  await expect(cells).toHaveCount(2);
  expect((await cells.allTextContents()).sort()).toEqual(["4o := h o = 0", "4o := h o = 1"]);
});

test("a road is drawn with its witness", async ({ workbench }) => {
  const model = "ext=[0,50] lanes=[1,2] ego=E (1,10,5,E) (2,20,5,Van)";
  await workbench.open("traffic", { model, formula: "exists c in cars. <@ re(c) / free @>" });
  await expect(workbench.verdict).toHaveText("Holds");
  await expect(workbench.result.locator(".plain li").first()).toHaveText("c = Van");
  expect(await workbench.readDownload(workbench.getButton("SVG"))).toMatch(/^<svg xmlns[^]*Van/);
});
