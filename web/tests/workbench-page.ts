// Drives the page as a user would, from a file or from a server as the project says.
import {
  type ConsoleMessage,
  type Locator,
  type Page,
  type Request,
  test as base,
  expect,
} from "@playwright/test";
import { readFile } from "node:fs/promises";
import { STATIC_PAGE, startServer } from "../tools/product.ts";

export class WorkbenchPage {
  readonly result: Locator;
  readonly verdict: Locator;

  constructor(
    readonly page: Page,
    readonly address: string,
  ) {
    this.result = page.getByRole("region", { name: "Result" });
    this.verdict = this.result.getByRole("heading", { level: 2 }).first();
  }

  async open(view: string, values: Record<string, string> = {}): Promise<void> {
    const query = new URLSearchParams(values).toString();
    await this.page.goto(`${this.address}#${view}${query && "?"}${query}`);
    // By then, the previous result is gone.
    await this.page.waitForFunction(
      (hash) =>
        location.hash === hash && document.querySelector(`nav [href="${hash}"][aria-current]`),
      `#${view}`,
    );
  }

  // A shared page may have another input in the view.
  async openFirstExample(view: string): Promise<void> {
    await this.open(view);
    await this.page.getByRole("combobox", { name: "Example" }).selectOption("0");
    await this.waitUntilIdle();
  }

  async waitUntilIdle(): Promise<void> {
    await expect(this.result).toHaveAttribute("aria-busy", "false");
    await expect(this.result.locator(".waiting")).toHaveCount(0);
  }

  getField(name: string): Locator {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  getButton(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async selectExample(label: string): Promise<void> {
    await this.page.getByRole("combobox", { name: "Example" }).selectOption({ label });
    await this.waitUntilIdle();
  }

  async decide(formula: string): Promise<void> {
    await this.getField("Formula").fill(formula);
    await this.getField("Formula").press("Enter");
  }

  async openFile(field: string, name: string, buffer: Buffer): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.getButton(`Open a file as: ${field}`).click();
    await (await chooser).setFiles({ name, mimeType: "text/plain", buffer });
  }

  async readDownload(control: Locator): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), control.click()]);
    return readFile(await download.path(), "utf8");
  }
}

// No SAT solver refutes this in minutes: one pigeon more than there are holes.
export function generatePigeonholeFormula(holes: number): string {
  const listIndices = (count: number): number[] => [...Array(count).keys()];
  const atLeastOneHole = listIndices(holes + 1).map(
    (p) =>
      `(${listIndices(holes)
        .map((h) => `p${p}h${h}`)
        .join("|")})`,
  );
  const atMostOnePigeon = listIndices(holes).flatMap((h) =>
    listIndices(holes + 1).flatMap((p) => listIndices(p).map((q) => `~(p${p}h${h}&p${q}h${h})`)),
  );
  return [...atLeastOneHole, ...atMostOnePigeon].join("&");
}

interface TestFixtures {
  workbench: WorkbenchPage;
  // Otherwise the tests of a worker share a page, since loading one takes longer than most tests.
  needsFreshPage: boolean;
}

// Every test also fails if the page throws, breaks its own policy, or asks for anything else.
export const test = base.extend<TestFixtures, { address: string; shared: { page?: Page } }>({
  needsFreshPage: [false, { option: true }],
  address: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern
    async ({}, use, { project }) => {
      const server = project.name === "served" ? await startServer("--memory=2G") : undefined;
      await use(server?.address ?? STATIC_PAGE);
      server?.stop();
    },
    { scope: "worker" },
  ],
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern
  shared: [({}, use) => use({}), { scope: "worker" }],
  page: async ({ browser, shared, needsFreshPage }, use) => {
    const createPage = async (): Promise<Page> => (await browser.newContext()).newPage();
    const page = needsFreshPage ? await createPage() : (shared.page ??= await createPage());
    await page.setViewportSize({ width: 1280, height: 720 });
    await page.evaluate("scrollTo(0, 0)");
    await use(page);
    if (needsFreshPage) await page.context().close();
  },
  workbench: async ({ page, address }, use) => {
    const errors: string[] = [];
    const onPageError = (error: Error): void => void errors.push(error.message);
    const onConsole = (line: ConsoleMessage): void => {
      if (line.type() === "error") errors.push(line.text());
    };
    const onRequest = (request: Request): void => {
      const url = request.url().replace(/#.*/, "");
      const allowed = address === STATIC_PAGE ? [address] : [address, `${address}answer`];
      if (!/^(blob|data):/.test(url) && !allowed.includes(url)) errors.push(url);
    };
    page.on("pageerror", onPageError).on("console", onConsole).context().on("request", onRequest);
    await use(new WorkbenchPage(page, address));
    page
      .off("pageerror", onPageError)
      .off("console", onConsole)
      .context()
      .off("request", onRequest);
    expect(errors).toEqual([]);
  },
});

export { expect };
