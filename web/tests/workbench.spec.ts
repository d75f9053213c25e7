// What all views share: progress, errors, links, stored work, the keyboard and the look.
import { expect, generatePigeonholeFormula, test } from "./workbench-page.ts";

test(
  "a long job shows progress, can be cancelled, and leaves the page working",
  { tag: "@engine" },
  async ({ workbench }) => {
    await workbench.open("sat", { formula: generatePigeonholeFormula(14) });
    await expect(workbench.result.locator(".busy")).toContainText(/\d+ s, .*MiB/);
    await workbench.getButton("Cancel").click();
    await expect(workbench.verdict).toHaveText("Cancelled");
    await workbench.decide("p & ~p");
    await expect(workbench.verdict).toHaveText("Unsatisfiable");
  },
);

test("a new job replaces one that is running", { tag: "@engine" }, async ({ workbench }) => {
  await workbench.open("sat", { formula: generatePigeonholeFormula(14) });
  await expect(workbench.getButton("Cancel")).toBeVisible();
  await workbench.decide("G p");
  await expect(workbench.verdict).toHaveText("Satisfiable");
  await expect(workbench.getButton("Cancel")).toBeHidden();
});

test(
  "a job that exceeds the memory of a browser says that it needs the server",
  { tag: "@engine" },
  async ({ workbench }) => {
    const atoms = [...Array(30_000).keys()].map((i) => `p${i}`);
    await workbench.open("requirements", {
      language: "ltl",
      specification: `G(${atoms.join("|")})`,
    });
    await workbench.waitUntilIdle();
    if (workbench.address.startsWith("file:"))
      await expect(workbench.result).toContainText("tactus serve");
    else await expect(workbench.result).not.toContainText("tactus serve");
  },
);

test(
  "an error is marked where it is, until the input changes",
  { tag: "@engine" },
  async ({ workbench, page }) => {
    await workbench.open("check", {
      model: '{"states": ["😀"],\n"transitions": [["😀", "😀"]],\n"labels": {"😀": ["😀"]}}',
      formula: '"😀" & redy',
    });
    await expect(page.locator(".cm-lintRange-error")).toHaveText("redy");
    await expect(page.getByRole("alert").filter({ hasText: "column 7" })).toBeVisible();
    await workbench.getField("Model").fill('{"states": ["s"],\n\n "transitons": []}');
    await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
    await workbench.getField("Model").press("Control+Enter");
    await expect(workbench.getField("Model").locator(".cm-lintRange-error")).toHaveCount(1);
    await expect(page.getByRole("alert").filter({ hasText: /Line 3.*transitions/ })).toBeVisible();
  },
);

test("a result says when its input has changed", async ({ workbench }) => {
  await workbench.openFirstExample("sat");
  await workbench.getField("Formula").fill("false");
  await expect(workbench.result.getByText("The input has changed")).toBeVisible();
});

test(
  "a link reproduces the input in another browser",
  { tag: "@engine" },
  async ({ workbench, page, browser }) => {
    await workbench.openFirstExample("sat");
    await page.getByRole("combobox", { name: "Question" }).selectOption("valid");
    await workbench.getField("Further agents").fill("b");
    await workbench.getField("Formula").fill('"#?&=% é" ->\n<<a>>X true');
    await workbench.getButton("Copy link").click();
    const other = await browser.newPage();
    await other.goto(await workbench.getField("Link").inputValue());
    await expect(other.locator(".cm-line:visible")).toHaveText(['"#?&=% é" ->', "<<a>>X true"]);
    await expect(other.locator(".verdict")).toContainText(/Valid.*2 agents/);
    await other.close();
  },
);

test("no view is wider than a phone", async ({ workbench, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  for (const view of ["sat", "synth", "check", "requirements", "hyper", "traffic"]) {
    await workbench.openFirstExample(view);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), view).toBe(360);
  }
  await page.evaluate("scrollTo(0, 0)");
  await expect(page.locator("nav a").last()).toBeInViewport({ ratio: 1 });
});

test.describe("on a fresh page", () => {
  test.use({ needsFreshPage: true });

  test("typed work survives a reload, an example and a link", async ({ workbench, page }) => {
    await workbench.open("sat");
    await workbench.getField("Formula").fill("my & work");
    await page.reload();
    await expect(workbench.getField("Formula")).toHaveText("my & work");
    await workbench.selectExample("Rivals");
    await workbench.open("sat", { formula: "linked" });
    await expect(workbench.getField("Formula")).toHaveText("linked");
    await page.reload();
    await workbench.getButton("Restore my earlier input").click();
    await expect(workbench.getField("Formula")).toHaveText("my & work");
  });

  test("typed work survives other work, and other tabs", async ({ workbench, page }) => {
    await workbench.open("sat");
    await workbench.getField("Formula").fill("first");
    await workbench.selectExample("Rivals");
    await workbench.getField("Formula").fill("second");
    const other = await page.context().newPage();
    await other.goto(`${workbench.address}#sat?formula=linked`);
    await expect(other.getByRole("heading", { name: "Satisfiable" })).toBeVisible();
    await page.reload();
    await expect(workbench.getField("Formula")).toHaveText("second");
    await workbench.selectExample("Rivals");
    for (const text of ["second", "first"]) {
      await workbench.getButton("Restore my earlier input").click();
      await expect(workbench.getField("Formula")).toHaveText(text);
    }
  });

  test("the keyboard alone leads from a formula to a removed state", async ({
    workbench,
    page,
  }) => {
    const pressTabUntil = async (selector: string) => {
      for (let i = 0; i < 40 && (await page.locator(`${selector}:focus`).count()) === 0; ++i)
        await page.keyboard.press("Tab");
    };
    await workbench.open("sat");
    await pressTabUntil(".cm-content");
    await page.keyboard.press("Control+a");
    await page.keyboard.type("G p & F ~p\n");
    await expect(workbench.verdict).toHaveText("Unsatisfiable");
    await pressTabUntil('[role="tab"]');
    await page.keyboard.press("ArrowLeft");
    await expect(page.getByRole("tabpanel").locator("svg .node").first()).toBeVisible();
    await pressTabUntil(".node a");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("tabpanel").locator(".inspector")).toContainText("Removed by E3");
  });

  test("the theme follows the system until it is chosen", async ({ workbench, page }) => {
    await page.emulateMedia({ colorScheme: "dark" });
    await workbench.open("sat");
    await expect(page.locator("body")).toHaveCSS("background-color", "rgb(17, 21, 28)");
    await workbench.getButton("Switch to the light theme").click();
    await page.reload();
    await expect(page.locator("body")).toHaveCSS("background-color", "rgb(245, 246, 248)");
  });
});
