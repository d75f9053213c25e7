// DOM helpers. A string among the children is always text.
export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "style">> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function createButton(
  label: string,
  onclick: (event: MouseEvent) => void,
  className = "",
): HTMLButtonElement {
  return createElement("button", { type: "button", className, onclick }, label);
}

// For an element that the page or the core's markup is known to have.
export function findElement(root: ParentNode, selector: string): HTMLElement {
  const element = root.querySelector<HTMLElement>(selector);
  if (element === null) throw new Error(`no element matches the selector ${selector}`);
  return element;
}

export function findElements(root: ParentNode, selector: string): HTMLElement[] {
  return [...root.querySelectorAll<HTMLElement>(selector)];
}

// Scrolls as little as it can. If the elements do not all fit into the window, the later ones win.
export function revealElements(...elements: (Element | null | undefined)[]): void {
  for (const element of elements) element?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

// For a button whose action would otherwise happen twice on a double click.
export function isRepeatedClick(event: MouseEvent): boolean {
  return event.detail > 1;
}

export function downloadText(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  createElement("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
