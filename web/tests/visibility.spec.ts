// What an action changes is in the window, and nothing makes the page wider than the window.
import { expect, test } from "./workbench-page.ts";

const LAPTOP = { width: 1366, height: 650 };
const PHONE = { width: 390, height: 700 };

for (const viewport of [LAPTOP, PHONE]) {
  test(`at ${viewport.width} px, a lit state and a refused step are in view`, async ({
    workbench,
    page,
  }) => {
    await page.setViewportSize(viewport);
    await workbench.openFirstExample("synth");
    await workbench.getButton("Take this step").click();
    for (const selector of [".node.lit", ".simulator .primary", ".signals"])
      await expect(page.locator(selector)).toBeInViewport({ ratio: 0.95 });

    await workbench.openFirstExample("check");
    const next = workbench.getButton("Next →");
    do {
      await next.click();
      await expect(page.locator(".node.lit")).toBeInViewport({ ratio: 0.95 });
      await expect(next).toBeInViewport();
    } while (await next.isEnabled());

    const trace = "p\n".repeat(60);
    await workbench.open("requirements", { specification: "always p", trace });
    await workbench.getButton("Take this step").click();
    await expect(page.locator(".outcome")).toBeInViewport({ ratio: 0.95 });
  });
}

test("on a phone, a road is scrolled to its violation", async ({ workbench, page }) => {
  await page.setViewportSize(PHONE);
  await workbench.open("traffic", {
    model: "ext=[0,100] lanes=[1,1] ego=E (1,80,10,E) (1,85,10,C)",
    formula: "!<@ re(E) & re(C) @>",
  });
  await expect(page.locator(".marked").last()).toBeInViewport({ ratio: 0.95 });
});

test("long formulas do not widen the page", async ({ workbench, page }) => {
  await page.setViewportSize(PHONE);
  for (const formula of [
    "<<controller>>G ~collision & <<environment>>F collision",
    `<<${"agent".repeat(20)}>>G ${"p".repeat(100)} & A F ~${"p".repeat(100)}`,
  ]) {
    await workbench.open("sat", { formula });
    await expect(workbench.getField("Formula")).toHaveText(formula);
    await workbench.waitUntilIdle();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  }
});

test("the steps of a long path count the omitted ones", async ({ workbench, page }) => {
  const states = Array.from({ length: 3000 }, (_, index) => index);
  const model = JSON.stringify({
    states,
    initial: [0],
    labels: { 2999: ["end"] },
    transitions: states.map((state) => [state, Math.min(state + 1, 2999)]),
  });
  await workbench.open("check", { model, formula: "AG ~end" });
  await expect(page.locator(".evidence > .row")).toContainText("1 of 3000");
  await page.locator(".steps .rest + li").click();
  await expect(page.locator(".evidence > .row")).toContainText("2501 of 3000");
});
