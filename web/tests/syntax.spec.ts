// The choice of syntax, and the list of agents.
import { expect, test } from "./workbench-page.ts";

test("the chosen syntax decides how a formula is read", async ({ workbench, page }) => {
  await workbench.open("sat", { formula: "FULL & G !ULL" });
  await expect(page.getByRole("combobox", { name: "Syntax of" })).toHaveValue("");
  await page.getByRole("combobox", { name: "Syntax of" }).selectOption("spot");
  await workbench.getButton("Decide").click();
  await expect(workbench.verdict).toHaveText("Unsatisfiable");
});

test("the other views use the syntax of a link", async ({ workbench }) => {
  const model = '{"states": ["s"], "labels": {"s": ["Ack"]}, "transitions": [["s", "s"]]}';
  await workbench.open("check", { model, formula: "GFAck", syntax: "spot" });
  await expect(workbench.verdict).toHaveText("Holds");
  const specification = "GAck";
  await workbench.open("requirements", {
    specification,
    language: "ltl",
    syntax: "spot",
    trace: "-",
  });
  await expect(workbench.verdict).toHaveText("The trace fails");
});

test("a quoted agent may contain a space", async ({ workbench }) => {
  await workbench.open("sat", { formula: '<<"b c">>X p', agents: 'a, "b c"' });
  await expect(workbench.result.locator(".verdict")).toContainText("2 agents");
});

test("an old link may separate its agents with spaces", async ({ workbench }) => {
  await workbench.open("sat", { formula: "<<a>>X p", agents: "b c;d" });
  await expect(workbench.result.locator(".verdict")).toContainText("4 agents");
});
