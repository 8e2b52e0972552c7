const KEY = "tdlab:theme";
const root = document.documentElement;

/** The system's theme applies until the visitor chooses one. */
export function restoreTheme(): void {
  try {
    root.dataset.theme = localStorage.getItem(KEY) ?? "";
  } catch {
    // Storage is denied, so there is no choice to restore.
  }
}

export function toggleTheme(): void {
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  try {
    localStorage.setItem(KEY, root.dataset.theme);
  } catch {
    // The choice lasts for this visit only.
  }
}
