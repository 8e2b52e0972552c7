import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Location } from "tdlab";
import { Engine } from "../engine/engine.ts";
import type { Arguments, Evaluation, Method, Result, Status } from "../engine/protocol.ts";
import { messageOf } from "../errors.ts";
import type { Folder } from "../project/folder.ts";
import { findPack, type Pack } from "../project/packs.ts";
import { type Project, type ProjectFile, withFile } from "../project/project.ts";
import { plural } from "../ui/plural.ts";
import { views, viewWithInput } from "../views/registry.ts";
import { LastEdit } from "./last-edit.ts";

type Position = Pick<Location, "file" | "line" | "column">;
/** A position, or a range if it has an end. */
export type Place = Position & Partial<Location>;

/** One open project with its evaluation. The page has one at a time, and each embed has its own. */
export class Session {
  readonly project;
  readonly status = signal<Status>({ kind: "running" });
  /** The last evaluation that finished. It stays while the next one runs, so that nothing flickers. */
  readonly evaluation = signal<Evaluation | undefined>(undefined);
  /** A file that is shown read-only because it is not one of the project's own, such as a header. */
  readonly preview = signal<ProjectFile | undefined>(undefined);
  /** What the editor of that file should select and scroll to. The editor clears it once it has. */
  readonly revealing = signal<Place | undefined>(undefined);
  /** Where the cursor is in the TableGen editor. */
  readonly cursor = signal<Position | undefined>(undefined);
  readonly lastEdit = new LastEdit();
  readonly notices = signal<string[]>([]);
  readonly usedPacks = signal<Pack[]>([]);
  readonly folder = signal<Folder | undefined>(undefined);
  /** What evaluation has read from the folder. */
  readonly filesFromFolder = new Map<string, Uint8Array>();

  private readonly folderRevision = signal(0);
  private readonly attempt = signal(0);
  private readonly stopEvaluating: () => void;
  private readonly engine = new Engine({
    onStatus: (status) => this.setStatus(status),
    onPackUsed: (id) => this.notePackUsed(id),
    readFolder: (path) => this.readFolder(path),
  });

  constructor(project: Project, folder?: Folder) {
    this.project = signal(project);
    if (folder) this.setFolder(folder);
    const [absent, ...others] = Object.keys(project.packs).filter((id) => !findPack(id));
    if (absent !== undefined) {
      const more = others.length > 0 ? ` and ${plural(others.length, "other")}` : "";
      this.notify(`This project uses the pack “${absent.slice(0, 80)}”${more}, which this site does not have.`);
    }

    const field = <K extends keyof Project>(key: K) => computed(() => this.project.value[key]);
    const [files, main, settings, packs] = [field("files"), field("main"), field("settings"), field("packs")];
    this.stopEvaluating = effect(() => {
      this.attempt.value;
      const environment = {
        settings: settings.value,
        packs: Object.keys(packs.value).flatMap((id) => findPack(id) ?? []),
        folderRevision: this.folderRevision.value,
      };
      const job = { environment, files: files.value, main: main.value };
      untracked(() => this.engine.evaluate({ ...job, wantsCheckers: this.wantsCheckers() }));
    });
  }

  /** Calls a method of the npm package's `Workspace` in the worker, once the latest edit has been evaluated. */
  call<M extends Method>(method: M, ...args: Arguments<M>): Promise<Result<M>> {
    return this.engine.call(method, args);
  }

  update(changes: Partial<Project>): void {
    this.project.value = { ...this.project.peek(), ...changes };
  }

  /** One of the project's own files. */
  file(path: string): ProjectFile | undefined {
    return this.project.value.files.find((file) => file.path === path);
  }

  setFile(path: string, text: string): void {
    const { files } = this.project.peek();
    const isEdit = !viewWithInput(path) && files.some((file) => file.path === path && file.text !== text);
    if (isEdit) this.lastEdit.note(files, this.evaluation.peek()?.ok ?? false);
    this.update({ files: withFile(files, { path, text }) });
  }

  /** Shows a place in its editor: a tab, a view's input, or else a read-only preview. */
  async reveal(place: Place): Promise<void> {
    if (await this.show(place.file)) this.revealing.value = place;
  }

  /** Brings up a file's editor, and says whether there is such a file. */
  async show(path: string): Promise<boolean> {
    const view = viewWithInput(path);
    if (view) {
      this.update({ view: view.id });
      return true;
    }
    const preview = this.file(path) ? this.preview.peek() : await this.readOther(path);
    if (!this.file(path) && !preview) return false;
    batch(() => {
      this.preview.value = preview;
      this.update({ active: path });
    });
    return true;
  }

  /** Evaluates against `folder`, reading each file afresh. */
  setFolder(folder: Folder): void {
    this.filesFromFolder.clear();
    batch(() => {
      this.preview.value = undefined;
      this.folder.value = folder;
      this.folderRevision.value++;
    });
  }

  retry(): void {
    this.attempt.value++;
  }

  notify(notice: string): void {
    if (!this.notices.peek().includes(notice)) this.notices.value = [...this.notices.peek(), notice];
  }

  close(): void {
    this.stopEvaluating();
    this.engine.close();
  }

  /** A folder or a back end takes long to evaluate, and each view with an input of its own is a checker. */
  private wantsCheckers(): boolean {
    const { folder, packs, view } = this.project.value;
    const isLarge = folder !== undefined || Object.keys(packs).some((id) => findPack(id)?.root);
    return isLarge || views.some(({ id, inputs }) => id === view && inputs);
  }

  private async readOther(path: string): Promise<ProjectFile | undefined> {
    try {
      const file = await this.folder.peek()?.readAsFile(path);
      if (file) return file;
      const text = await this.call("fileText", path);
      return text === undefined ? undefined : { path, text };
    } catch (error) {
      this.notify(`${path} could not be read: ${messageOf(error)}`);
      return undefined;
    }
  }

  private async readFolder(path: string): Promise<Uint8Array | undefined> {
    const bytes = await this.folder.peek()?.read(path);
    if (bytes) this.filesFromFolder.set(path, bytes);
    return bytes;
  }

  private setStatus(status: Status): void {
    batch(() => {
      this.status.value = status;
      if (status.kind === "done") this.evaluation.value = status.evaluation;
      if (status.kind === "failed") this.evaluation.value = undefined;
    });
  }

  private notePackUsed(id: string): void {
    const pack = findPack(id);
    if (!pack || this.usedPacks.peek().includes(pack)) return;
    this.usedPacks.value = [...this.usedPacks.peek(), pack];
    const wanted = this.project.peek().packs[id];
    if (wanted !== pack.version) {
      this.notify(`This was made with ${pack.title} ${wanted}. It uses ${pack.version}, the nearest on this site.`);
    }
  }
}
