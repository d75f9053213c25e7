// Input that an action of the page replaces can be restored.
import { expect, test } from "./workbench-page.ts";

const RESTORE = "Restore my earlier input";
const TRACE = Array.from({ length: 50 }, (_, row) => (row === 6 ? "q" : `p # ${row}`)).join("\n");
const SAVE_TRACE = /Save to a file: Trace/;

test("the input of a link can be restored after an example", async ({ workbench }) => {
  await workbench.open("sat", { formula: "linked" });
  await workbench.selectExample("Rivals");
  await workbench.getButton(RESTORE).click();
  await expect(workbench.getField("Formula")).toHaveText("linked");
});

test("a link is solved only if the view has all its values", async ({ workbench }) => {
  await workbench.open("sat", { formula: "G X p", finite: "false" });
  await expect(workbench.verdict).toHaveText("Satisfiable");
  await workbench.open("sat", { formula: "p | ~p", valid: "true", frames: "S9", finite: "n" });
  await expect(workbench.verdict).toHaveText("Error in the link");
  await expect(workbench.result).toContainText(/no field “valid”.*“frames” must.*“finite” must/);
  await workbench.open("sat", { formula: "G p", entails: "F q" });
  await expect(workbench.getField("Conclusion")).toBeVisible();
  await workbench.page.goto(`${workbench.address}#monitor?specification=p`);
  await expect(workbench.result).toContainText("The view must be one of sat, synth");
});

test("the history has no maximum length", async ({ workbench, page }) => {
  await workbench.openFirstExample("sat");
  await page.evaluate(() => {
    const drafts = Array.from({ length: 30 }, (_, index) => ({ formula: `p${index}` }));
    localStorage.setItem("tactus.1.sat.earlier", JSON.stringify(drafts));
  });
  await workbench.getField("Formula").fill("newest");
  await workbench.selectExample("Rivals");
  const history = await page.evaluate(() => localStorage.getItem("tactus.1.sat.earlier"));
  expect(history).toMatch(/newest.*p29/);
});

test.describe("on a fresh page", () => {
  test.use({ needsFreshPage: true });

  for (const source of ["typed", "linked"]) {
    test(`one Restore brings back a ${source} trace after several Undos`, async ({
      workbench,
      page,
    }) => {
      const trace = source === "linked" ? TRACE : "";
      await workbench.open("requirements", { language: "ltl", specification: "G(p & ~q)", trace });
      await workbench.waitUntilIdle();
      if (source === "typed") {
        await workbench.getField("Trace").fill(TRACE);
        await workbench.getButton("Translate").click();
      }
      const save = page.getByRole("button", { name: SAVE_TRACE });
      for (const rowCount of [6, 5]) {
        await workbench.getButton("Undo").click();
        await workbench.waitUntilIdle();
        expect((await workbench.readDownload(save)).trim().split("\n")).toHaveLength(rowCount);
      }
      await page.reload();
      await workbench.getButton(RESTORE).click();
      expect(await workbench.readDownload(save)).toBe(TRACE);
    });
  }

  test("a new tab keeps what another tab has typed since it opened", async ({
    workbench,
    page,
  }) => {
    await workbench.open("sat");
    const other = await page.context().newPage();
    await other.goto(`${workbench.address}#sat`);
    await other.getByRole("textbox", { name: "Formula", exact: true }).fill("other & tab");
    await other.close();
    await expect
      .poll(() => page.evaluate(() => localStorage.getItem("tactus.1.sat")))
      .toContain("other & tab");
    await workbench.getField("Formula").fill("this & tab");
    await workbench.getButton(RESTORE).click();
    await expect(workbench.getField("Formula")).toHaveText("other & tab");
  });

  test("work that version 0.1 stored opens, and so does typed work in the synthesis view", async ({
    workbench,
    page,
  }) => {
    await page.addInitScript(() => {
      const values = {
        specification: "always p\nnever p",
        language: "english",
        acceptance: "buchi",
        trace: "",
        csv: "",
      };
      localStorage.setItem("tactus.1.requirements", JSON.stringify({ values, isOwn: true }));
    });
    await workbench.open("synth");
    await workbench.getField("Specification").fill("G(r1 <-> X g) & G F r2");
    await page.reload();
    await workbench.getButton("Synthesise").click();
    await expect(workbench.verdict).toHaveText("Unrealizable");
    await workbench.open("requirements");
    await workbench.getButton("Translate").click();
    await expect(workbench.verdict).toHaveText("In conflict");
  });
});
