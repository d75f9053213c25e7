// Names that hold HTML, LaTeX and DOT stay text in every view.
import { execFileSync } from "node:child_process";
import { COMMAND } from "../tools/product.ts";
import { type WorkbenchPage, expect, test } from "./workbench-page.ts";

const HTML = `</svg>"'><img src=x onerror=alert(1)>&amp;`;
const LATEX = String.raw`}\href{x}{\Huge y}$%#_^~--\N`;
const quoteName = (name: string): string => `"${name.replace(/["\\]/g, "\\$&")}"`;

async function expectText(
  workbench: WorkbenchPage,
  selector: string,
  ...names: string[]
): Promise<void> {
  for (const name of names) {
    const shown = workbench.result.locator(selector).filter({ hasText: name, visible: true });
    await expect(shown.first()).toBeVisible();
  }
  await expect(
    workbench.page.locator("main :is(img:not(.cm-widgetBuffer), .katex-error, .katex a)"),
  ).toHaveCount(0);
}

test("in a tableau and a model", async ({ workbench, page }) => {
  await workbench.open("sat", {
    formula: `<<${quoteName(LATEX)}>>X ${quoteName(HTML)} & ${quoteName(LATEX)}`,
  });
  await expectText(workbench, ".katex-html", "onerror=alert(1)>&amp;", LATEX);
  await expectText(workbench, "td", HTML, LATEX);
  await expectText(workbench, "svg text", HTML, LATEX);
  await page.getByRole("tab", { name: /pretableau/ }).click();
  await expectText(workbench, "svg text", "<img");
});

test("in a model and its evidence", async ({ workbench }) => {
  const model = JSON.stringify({
    states: [HTML, LATEX],
    labels: { [LATEX]: [HTML] },
    transitions: [
      [HTML, LATEX],
      [LATEX, LATEX],
    ],
  });
  await workbench.open("check", { model, formula: `AG ~${quoteName(HTML)}` });
  await expectText(workbench, ".steps b", HTML, LATEX);
  await expectText(workbench, "svg text", HTML, LATEX);
});

test("in requirements and their buttons", async ({ workbench, page }) => {
  await workbench.open("requirements", {
    specification: `<img>: whenever ${quoteName(HTML)}, next ${quoteName(LATEX)}\nnever z`,
  });
  await expectText(workbench, "th", "<img>");
  await workbench.getButton(HTML).click();
  await workbench.getButton("Take this step").click();
  await expectText(workbench, ".trace .chip", HTML);
  await expect(page.getByRole("option", { name: "<img>" })).toHaveCount(1);
});

test("in a controller and a play", async ({ workbench }) => {
  const [input, output] = [quoteName(HTML), quoteName(LATEX)];
  await workbench.open("synth", { formula: `G(${input} <-> ${output})`, inputs: HTML });
  await expectText(workbench, ".signals th", HTML, LATEX);
  await expectText(workbench, "svg text", "<img");
  await workbench.open("synth", { formula: `G(X ${input} <-> ${output})`, inputs: HTML });
  await expectText(workbench, ".signals th", HTML, LATEX);
});

test("in programs, roads and errors", async ({ workbench }) => {
  const program = "==DOMAIN== h 1 o 1 ==BEGIN== h<-READH(0); o := /* <img> */ h ==END==";
  await workbench.open("hyper", { program, property: "od" });
  await expectText(workbench, "td code", "h<-READH(0)", "<img>");
  const model = "ext=[0,50] lanes=[1,1] ego=E (1,10,5,E)";
  await workbench.open("traffic", { model, formula: "<@ re(E /* <img> */) @>" });
  await expectText(workbench, "svg text", "<img>");
  await workbench.open("check", { model: '{"<img>": 1}', formula: "p" });
  await expectText(workbench, ".verdict", "<img>");
});

test("sat --html shows the page's view", async ({ workbench, page }) => {
  const formula = `<<a>>G ${quoteName(HTML)}`;
  await workbench.open("sat", { formula });
  await workbench.waitUntilIdle();
  const entries = page.locator(".nodes li");
  const ids = () => entries.evaluateAll((all) => all.map(({ id }) => id));
  const inPage = await ids();
  await page.goto("about:blank");
  await page.setContent(execFileSync(COMMAND, ["sat", "--html", formula]).toString());
  expect(await ids()).toEqual(inPage);
  await expect(page.locator("figure svg")).toHaveCount(4);
  await expect(page.locator("img, script")).toHaveCount(0);
});
