// Shows one of several cards at a time. Their headers become the tabs.
import { findElement, findElements, createElement } from "../dom";

export function addTabs(group: HTMLElement, onShow: () => void): void {
  const cards = findElements(group, ":scope > .card");
  const select = (chosen: HTMLElement | undefined): void => {
    for (const [i, tab] of tabs.entries()) {
      const isChosen = cards[i] === chosen;
      cards[i]?.toggleAttribute("hidden", !isChosen);
      tab.ariaSelected = String(isChosen);
      tab.tabIndex = isChosen ? 0 : -1;
    }
    onShow();
  };
  const tabs = cards.map((card, i) => {
    const header = findElement(card, "header");
    const [title, summary] = findElements(header, "h3, p").map(({ textContent }) => textContent);
    header.remove();
    const tab = createElement("button", { role: "tab", id: `${card.id}-tab` });
    tab.append(createElement("strong", {}, title ?? ""), createElement("span", {}, summary ?? ""));
    tab.setAttribute("aria-controls", card.id);
    card.role = "tabpanel";
    card.setAttribute("aria-labelledby", tab.id);
    tab.onclick = select.bind(null, card);
    tab.onkeydown = ({ key }) => {
      const step = { ArrowLeft: cards.length - 1, ArrowRight: 1 }[key];
      const other = step === undefined ? undefined : tabs[(i + step) % cards.length];
      other?.click();
      other?.focus();
    };
    return tab;
  });
  group.prepend(createElement("div", { role: "tablist" }, ...tabs));
  select(cards.find(({ id }) => id === group.dataset.tabs) ?? cards[0]);
}

// Goes to an entry, on whichever card it is.
export function revealEntry(entry: HTMLElement): void {
  document.getElementById(`${entry.closest(".card")?.id ?? ""}-tab`)?.click();
  entry.tabIndex = -1;
  entry.focus();
}
