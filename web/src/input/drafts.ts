// Keeps each view's input in the browser. docs/page.md has the format.
import type { Values } from "./field";

export interface Draft {
  values: Values;
  isOwn: boolean; // typed or opened, rather than an example or a link
}

const PREFIX = "tactus.1.";

type StorageArea = "localStorage" | "sessionStorage";

export function readStored(key: string, area: StorageArea = "localStorage"): unknown {
  try {
    return JSON.parse(window[area].getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

// Returns false if the browser has no storage quota left, or denies storage to this page.
export function writeStored(
  key: string,
  value: unknown,
  area: StorageArea = "localStorage",
): boolean {
  try {
    window[area].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// A view's input in this tab, the last one in any tab, and a history of the user's replaced inputs.
export class Drafts {
  private readonly tabId = Math.random();
  private inMemoryHistory: Values[] | undefined;
  // What this tab last read or wrote, which another tab may have replaced in `localStorage` since.
  private lastSeen: string;

  constructor(private readonly view: string) {
    this.lastSeen = JSON.stringify(this.current);
  }

  // False if the browser could not store the history, which then lasts until a reload.
  get isHistoryStored(): boolean {
    return this.inMemoryHistory === undefined;
  }

  get current(): Draft | null {
    return (readStored(this.view, "sessionStorage") ?? readStored(this.view)) as Draft | null;
  }

  get history(): Values[] {
    return this.inMemoryHistory ?? (readStored(`${this.view}.earlier`) as Values[] | null) ?? [];
  }

  private set history(list: Values[]) {
    this.inMemoryHistory = writeStored(`${this.view}.earlier`, list) ? undefined : list;
  }

  saveDraft(draft: Draft): boolean {
    if (readStored(`${this.view}.tab`) !== this.tabId) {
      const last = readStored(this.view) as Draft | null;
      if (last?.isOwn && JSON.stringify(last) !== this.lastSeen) this.pushHistory(last.values);
      writeStored(`${this.view}.tab`, this.tabId);
    }
    this.lastSeen = JSON.stringify(draft);
    if (!writeStored(this.view, draft, "sessionStorage"))
      writeStored(this.view, null, "sessionStorage");
    return writeStored(this.view, draft);
  }

  pushHistory(values: Values): void {
    const others = this.history.filter((entry) => JSON.stringify(entry) !== JSON.stringify(values));
    this.history = [values, ...others];
  }

  // Returns the newest entry. `replaced` is appended, so that repeated calls cycle through all.
  popHistory(replaced?: Values): Values {
    const [latest = {}, ...rest] = this.history;
    this.history = replaced ? [...rest, replaced] : rest;
    return latest;
  }
}
