// A smoke test of each view in a stock Firefox: the one that FIREFOX names, or else firefox-esr.
// Puppeteer drives it, since Playwright needs WebDriver BiDi commands that Firefox ESR lacks.
import { expect, test } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { launch } from "puppeteer-core";
import { STATIC_PAGE } from "../tools/product.ts";

// No updates and no background requests. Puppeteer's profile turns off more of them.
const OFFLINE_PREFERENCES = {
  "app.normandy.enabled": false,
  "app.update.auto": false,
  "browser.region.network.url": "",
  "dom.push.connection.enabled": false,
  "extensions.blocklist.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
};

test("each view solves and draws its first example in Firefox", async () => {
  await using browser = await launch({
    browser: "firefox",
    executablePath:
      process.env.FIREFOX ?? execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim(),
    extraPrefsFirefox: OFFLINE_PREFERENCES,
    defaultViewport: { width: 1280, height: 720 },
  });
  const page = await browser.newPage();
  const errors: unknown[] = [];
  page.on("pageerror", (error) => errors.push(error));
  page.on("console", (line) => line.type() === "error" && errors.push(line.text()));

  const expectText = (selector: string, expected: string | RegExp): Promise<void> =>
    expect
      .poll(() => page.evaluate((all) => document.querySelector(all)?.textContent ?? "", selector))
      .toMatch(expected);
  const openView = async (view: string, verdict: string): Promise<void> => {
    await page.click(`nav [href="#${view}"]`);
    await expectText(`body:has([href="#${view}"][aria-current]) .verdict h2`, verdict);
  };

  await page.goto(STATIC_PAGE);
  await expectText(".verdict h2", "Satisfiable");
  await expectText(".verdict .katex-html", "p");
  await expectText("svg .node", /\w/);
  await page.type(".cm-content", "false & ");
  await page.keyboard.press("Enter");
  await expectText(".verdict h2", "Unsatisfiable");

  await openView("synth", "Realizable");
  await expectText(".node.lit", "0");
  await page.click(".simulator .primary");
  await expectText(".node.lit", "1");

  await openView("check", "Fails");
  await expectText(".node.lit", /\w/);

  await openView("requirements", "Consistent");
  await expectText(".node.lit", "0");
  await page.click('[data-action="step"]');
  await expectText(".card > .trace li", "nothing");

  await openView("hyper", "It leaks");
  await expectText("tr.wrong", /\w/);

  await openView("traffic", "Fails");
  await expectText("figure svg", /\w/);
  expect(errors).toEqual([]);
});
