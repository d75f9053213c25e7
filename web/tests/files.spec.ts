// Opening and saving files.
import { readFile } from "node:fs/promises";
import { expect, test } from "./workbench-page.ts";

test("Latin-1 is read, and UTF-16 is refused in plain view", async ({ workbench, page }) => {
  await page.setViewportSize({ width: 1366, height: 400 });
  await workbench.openFirstExample("sat");
  await workbench.openFile("Formula", "f.txt", Buffer.from('"é" & ~"è" # café', "latin1"));
  await expect(workbench.getField("Formula")).toHaveText('"é" & ~"è" # café');
  await expect(page.locator(".notice")).toContainText("Latin-1");
  await workbench.openFile("Formula", "f.txt", Buffer.from("\uFEFFG p;\r\nF ~p"));
  await expect(workbench.verdict).toHaveText("Unsatisfiable");
  await workbench.openFile("Formula", "f.txt", Buffer.from("\uFEFFG p", "utf16le"));
  await expect(page.locator(".notice")).toContainText("save it as UTF-8");
  await expect(page.locator(".notice")).toBeInViewport({ ratio: 1 });
  await expect(workbench.result).toHaveClass(/stale/);
  await expect(workbench.result.getByText("f.txt was not opened")).toBeVisible();
  expect(await workbench.readDownload(workbench.getButton("Save to a file: Formula"))).toBe(
    "G p;\nF ~p",
  );
});

test("binary AIGER is refused, also without a zero byte", async ({ workbench, page }) => {
  await workbench.openFirstExample("check");
  const model = "aig 8 7 0 1 1\n16\n\r\x01o0 o\n";
  await workbench.openFile("Model", "c.aig", Buffer.from(model));
  await expect(page.locator(".notice")).toContainText("binary AIGER");
  await expect(workbench.getField("Model")).not.toContainText("aig 8");
  await workbench.open("check", { model, formula: "AG ~o" });
  await expect(workbench.result).toContainText("binary AIGER");
});

test("a saved file has the extension of its format, and opens as it was", async ({
  workbench,
  page,
}) => {
  const saveAndReopen = async (field: string, example: string, other: string) => {
    await workbench.selectExample(example);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      workbench.getButton(`Save to a file: ${field}`).click(),
    ]);
    const name = download.suggestedFilename();
    await workbench.selectExample(other);
    await workbench.openFile(field, name, await readFile(await download.path()));
    return name;
  };
  await workbench.openFirstExample("check");
  const safety = "Mutual exclusion: safety";
  expect(await saveAndReopen("Model", "ISPL: a level crossing", safety)).toBe("model.ispl");
  await expect(page.locator(".explanation")).toContainText("the file's own");
  expect(await saveAndReopen("Model", "SMV: a semaphore", safety)).toBe("model.smv");
  await workbench.openFirstExample("requirements");
  const log = "A numeric log, with its plot";
  expect(await saveAndReopen("Trace", log, "A lift door")).toBe("trace.csv");
  await expect(page.getByRole("checkbox", { name: "CSV table" })).toBeChecked();
  expect(await saveAndReopen("Requirements", log, "A lift door")).toBe("requirements.ltl");
  await expect(page.getByRole("combobox", { name: "Written in" })).toHaveValue("ltl");
});
