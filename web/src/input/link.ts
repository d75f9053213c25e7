// A view's input as a link. docs/page.md has the format.
import { createElement, revealElements } from "../dom";
import type { Values } from "./field";

// Chromium's maximum URL length.
const MAX_LINK_LENGTH = 2 << 20;

function buildLink(view: string, values: Values): string {
  const filled = Object.entries(values).filter(([, value]) => value !== "");
  // Mail programs take a final * or . for punctuation.
  const query = new URLSearchParams(filled).toString().replace(/\*/g, "%2A").replace(/\.$/, "%2E");
  return new URL(`#${view}?${query}`, location.href).href;
}

export function readLink(hash: string): { view: string; values?: Values } {
  const [, view = "", query] = /^#?([^?]*)(?:\?(.*))?$/s.exec(hash) ?? [];
  return query ? { view, values: Object.fromEntries(new URLSearchParams(query)) } : { view };
}

// Shows the link in `notice`, where it can be copied by hand if the browser denies the clipboard.
export async function copyLink(view: string, values: Values, notice: HTMLElement): Promise<void> {
  const link = buildLink(view, values);
  const isTooLong = link.length > MAX_LINK_LENGTH;
  const shown = createElement("input", { value: link, readOnly: true, ariaLabel: "Link" });
  notice.replaceChildren(
    isTooLong ? "This input is too long for a link. Save it as files." : shown,
  );
  revealElements(notice);
  if (isTooLong) return;
  shown.select();
  try {
    await navigator.clipboard.writeText(link);
    notice.append("The link is copied.");
  } catch {
    notice.append("Copy the link with Ctrl+C.");
  }
  if (!/^https?:\/\/(?!localhost|127\.0\.0\.1)/.test(link))
    notice.append(" On another machine, put the part from # after the page's address there.");
}
