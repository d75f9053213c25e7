// Light or dark: as the system says, until the user chooses.
import { writeStored, readStored } from "./input/drafts";

export function addThemeSwitch(control: HTMLElement): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = readStored("theme");
  const isDark = (): boolean => (chosen === null ? system.matches : chosen === "dark");
  const apply = (): void => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    control.textContent = isDark() ? "Light" : "Dark";
    control.ariaLabel = `Switch to the ${isDark() ? "light" : "dark"} theme`;
  };
  control.onclick = () => {
    chosen = isDark() ? "light" : "dark";
    writeStored("theme", chosen);
    apply();
  };
  system.onchange = apply;
  apply();
}
