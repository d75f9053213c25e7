// Traces and logs in the requirements view.
import { expect, test } from "./workbench-page.ts";

test("every trace has a verdict at the top", async ({ workbench }) => {
  const cases: [Record<string, string>, string][] = [
    [{ trace: "p\np" }, "No violation so far"],
    [{ trace: "p\n1\nmaybe", csv: "1" }, "The trace cannot be read"],
    [{ trace: "p", finite: "1" }, "The trace meets the requirements"],
    [{ trace: '{"p": true}\n{"p": false}', jsonl: "1" }, "The trace fails"],
  ];
  for (const [values, headline] of cases) {
    await workbench.open("requirements", { specification: "always p", ...values });
    await expect(workbench.verdict).toHaveText(headline);
  }
  await workbench.open("requirements", { specification: "always p", finite: "1" });
  await expect(workbench.result).toContainText("Enter or open a trace");
});

test("the failing row of a long log is shown and marked", async ({ workbench, page }) => {
  const rows = Array.from({ length: 900 }, (_, row) => `${row},${row === 811 ? 0 : 1}`);
  const trace = ["n,p", ...rows].join("\n");
  await workbench.open("requirements", { specification: "always p", trace, csv: "1" });
  await expect(workbench.result.locator(".verdict pre")).toHaveText("n,p\n811,0");
  await expect(workbench.verdict).toBeInViewport();
  await page.locator(".cm-editor", { has: workbench.getField("Trace") }).scrollIntoViewIfNeeded();
  await expect(page.locator(".cm-lintRange-error")).toHaveText("811,0");
  await expect(page.locator(".cm-lintRange-error")).toBeInViewport();

  await workbench.getField("Trace").press("Control+a");
  await page.keyboard.press("Delete");
  await workbench.getButton("Translate").click();
  await expect(workbench.getButton("Take this step")).toBeEnabled();

  await workbench.open("requirements", { specification: "always p", trace: "p\n# x\nq # last" });
  await expect(workbench.result.locator(".verdict pre")).toHaveText("q # last");
});

test("a numeric log is read with its options, and plotted", async ({ workbench }) => {
  const specification = "G(speed > 120 -> F[0,1s] brake)";
  await workbench.open("requirements", { language: "ltl", specification });
  await expect(workbench.result).toContainText("need a log");
  await workbench.open("requirements", {
    language: "ltl",
    specification,
    trace: "at,v,brake\n0,130,0\n2,90,\n4,130,\n6,90,",
    csv: "1",
    time: "at",
    map: "speed=v",
    hold: "1",
    all: "1",
    plot: "1",
  });
  await expect(workbench.result.getByText(/^Violation of/)).toHaveCount(2);
  await expect(workbench.result.locator("figure svg")).toContainText(/fails at step 2[^]*brake/);
  await expect(workbench.result.locator("figure .marked")).toBeVisible();
  await workbench.waitUntilIdle();
  await expect(workbench.result.locator(".error")).toHaveCount(0);
});

test("the picker keeps its choice, and a double click takes one step", async ({
  workbench,
  page,
}) => {
  const specification = "never a\nnever b\nnever c\nnever d";
  await workbench.open("requirements", { specification, trace: "-" });
  const picker = page.getByRole("combobox", { name: "Draw the automaton of" });
  await picker.selectOption({ label: "all requirements together" });
  await workbench.getButton("Translate").click();
  await workbench.waitUntilIdle();
  await expect(picker).toHaveValue("");
  await workbench.getButton("Take this step").dblclick({ delay: 100 });
  await workbench.waitUntilIdle();
  await expect(page.locator(".trace:visible li")).toHaveCount(2);
});
