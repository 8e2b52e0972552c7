import { deflateSync } from "node:zlib";
import { expect, type Locator, type Page } from "@playwright/test";

/** The fragment of a link to `project`, made as docs/links-and-embeds.md describes. */
export const linkTo = (project: object) => `v1/${deflateSync(JSON.stringify(project)).toString("base64url")}`;

export const projectFiles = (files: Record<string, string>) =>
  Object.entries(files).map(([path, text]) => ({ path, text }));

/** The parts that the page and an embed have in common. */
export class Workbench {
  readonly source: Locator;
  readonly records: Locator;
  readonly problems: Locator;
  readonly status: Locator;

  constructor(readonly root: Locator) {
    this.source = root.getByTestId("source").getByRole("textbox");
    this.records = root.getByTestId("records");
    this.problems = root.getByTestId("problems");
    this.status = root.getByTestId("status");
  }

  /** Replaces the text of the editor, by default that of the TableGen source. */
  async write(text: string, editor = this.source) {
    await editor.press("ControlOrMeta+a");
    await this.root.page().keyboard.insertText(text);
  }

  async evaluated() {
    await expect(this.status).toHaveAttribute("data-state", "done");
  }

  button(name: string | RegExp) {
    return this.root.getByRole("button", { name, exact: true });
  }

  tab(name: string) {
    return this.root.getByRole("tab", { name, exact: true });
  }
}

export class Playground extends Workbench {
  readonly notices: Locator;

  constructor(
    readonly page: Page,
    readonly url: string,
  ) {
    super(page.locator("body"));
    this.notices = page.locator(".notice");
  }

  /** Loads the page afresh, and waits for its first result. */
  async open(fragment = "") {
    await this.page.goto("about:blank");
    await this.page.goto(fragment ? `${this.url}#${fragment}` : this.url);
    await this.evaluated();
  }

  /** Opens a link to these files, of which `main.td` is evaluated, with any other fields of a project. */
  async openFiles(files: Record<string, string>, fields = {}) {
    await this.open(linkTo({ files: projectFiles(files), ...fields }));
  }

  async addFile(path: string, text: string) {
    await this.button("Add a file").click();
    await this.page.getByLabel("File name").fill(path);
    await this.page.keyboard.press("Enter");
    await expect(this.source).toHaveAccessibleName(`TableGen source of ${path}`);
    await this.write(text);
  }

  async drop(folder: string) {
    const devtools = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await devtools.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    }
  }

  /** Presses Share, and returns the link's fragment. */
  async share() {
    await this.button("Share").click();
    return this.sharedFragment();
  }

  async sharedFragment() {
    await expect(this.page).toHaveURL(/#v1\//);
    return new URL(this.page.url()).hash.slice(1);
  }
}
