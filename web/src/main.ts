// Chooses the engine, and shows the view that the URL names.
import "../../src/render/result.css";
import { findElement, findElements, createElement } from "./dom";
import { BrowserEngine } from "./engine/browser";
import { ServerEngine } from "./engine/server";
import { readLink } from "./input/link";
import "./page.css";
import { findLinkTarget } from "./result/inspector";
import { preloadLayoutWorker } from "./result/layout";
import { revealEntry } from "./result/tabs";
import { addThemeSwitch } from "./theme";
import { check } from "./views/check";
import { hyper } from "./views/hyper";
import { requirements } from "./views/requirements";
import { sat } from "./views/sat";
import { synth } from "./views/synth";
import { traffic } from "./views/traffic";
import { Workbench } from "./workbench";

const VIEWS = [sat, synth, check, requirements, hyper, traffic];

preloadLayoutWorker();
const engine =
  document.documentElement.dataset.engine === "server"
    ? new ServerEngine()
    : await BrowserEngine.start(findElement(document, "#core").textContent);
const opened = new Map<string, Workbench>();

function showViewFromUrl(): void {
  document.querySelector("dialog")?.close();
  const link = readLink(location.hash);
  const view = VIEWS.find(({ id }) => id === link.view) ?? sat;
  const isNew = !opened.has(view.id);
  const workbench = opened.get(view.id) ?? new Workbench(view, engine);
  opened.set(view.id, workbench);
  findElement(document, "main").replaceChildren(workbench.element);
  document.title = `Tactus: ${view.title}`;
  for (const item of findElements(document, "nav a"))
    item.ariaCurrent = item.getAttribute("href") === `#${view.id}` ? "page" : null;
  if (link.values !== undefined && view.id === link.view) {
    workbench.loadLink(link.values);
    // Otherwise a reload would bring the link's input back over later edits.
    history.replaceState(null, "", `#${view.id}`);
  } else if (link.values !== undefined) {
    workbench.showLinkError(`The view must be one of ${VIEWS.map(({ id }) => id).join(", ")}.`);
  } else if (isNew) {
    workbench.showInitialResult();
  }
}

// Links inside a result lead to its entries, and do not change the URL.
function handleInnerLink(event: MouseEvent): void {
  const link = (event.target as Element).closest(":is(.result, dialog) a");
  const entry = link && findLinkTarget(link);
  if (!entry) return;
  event.preventDefault();
  link.closest("dialog")?.close();
  revealEntry(entry);
}

addThemeSwitch(findElement(document, "#theme"));
findElement(document, "nav").append(
  ...VIEWS.map(({ id, title }) => createElement("a", { href: `#${id}` }, title)),
);
findElement(document, "#engine").textContent = engine.description;
addEventListener("hashchange", showViewFromUrl);
addEventListener("click", handleInnerLink);
showViewFromUrl();
