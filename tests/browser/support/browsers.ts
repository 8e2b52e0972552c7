import which from "which";

function find(variable: string, names: string[]): string {
  const path = process.env[variable] ?? names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!path) throw new Error(`Install ${names[0]}, or set ${variable} to its path.`);
  return path;
}

export const findChromium = () => find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
export const findFirefox = () => find("FIREFOX", ["firefox-esr", "firefox"]);
