import type { ReadFile } from "tdlab";
import { loadPack } from "../project/pack-contents.ts";
import type { Pack } from "../project/packs.ts";
import type { Environment } from "./protocol.ts";

/** Only a guess at what will be included: the core decides. */
const INCLUDE = /^include "(.+?)"/gm;

interface Suppliers {
  readFolder(path: string): Promise<Uint8Array | undefined>;
  onPackUsed(pack: Pack): void;
}

/** Supplies a workspace with the files of a folder and of packs. A pack is fetched when it is first asked for. */
export class FileSource {
  private readonly fetched = new Map<string, Uint8Array | undefined>();
  private readonly folderReads = new Map<string, Promise<Uint8Array | undefined>>();
  private readonly wanted = new Set<string>();

  constructor(
    private readonly environment: Environment,
    private readonly suppliers: Suppliers,
  ) {}

  readonly read: ReadFile = (path) => {
    if (this.fetched.has(path)) return this.fetched.get(path);
    if (!this.environment.folderRevision && !this.packFor(path)) return undefined;
    this.wanted.add(path);
    return "pending";
  };

  /** Whether `read` has answered "pending" since the last `fetchWanted`. */
  get isWanting(): boolean {
    return this.wanted.size > 0;
  }

  async fetchWanted(): Promise<void> {
    const paths = [...this.wanted];
    this.wanted.clear();
    await Promise.all(paths.map(async (path) => this.fetched.set(path, await this.fetch(path))));
  }

  private async fetch(path: string): Promise<Uint8Array | undefined> {
    const fromFolder = this.environment.folderRevision ? await this.readFolder(path) : undefined;
    const pack = this.packFor(path);
    if (fromFolder || !pack) return fromFolder;
    const text = (await loadPack(pack))[path];
    this.suppliers.onPackUsed(pack);
    return text === undefined ? undefined : new TextEncoder().encode(text);
  }

  private readFolder(path: string): Promise<Uint8Array | undefined> {
    const reading =
      this.folderReads.get(path) ??
      this.suppliers.readFolder(path).then(
        (bytes) => {
          if (bytes || !this.packFor(path)) this.fetched.set(path, bytes);
          // A failure counts only if evaluation asks for that file.
          for (const [, name = ""] of new TextDecoder().decode(bytes).matchAll(INCLUDE)) {
            this.readAhead(name).catch(() => {});
          }
          return bytes;
        },
        (error: unknown) => {
          this.folderReads.delete(path);
          throw error;
        },
      );
    this.folderReads.set(path, reading);
    return reading;
  }

  /** Evaluation asks for one path at a time, and would wait for the page and the disk at each. */
  private async readAhead(name: string): Promise<void> {
    for (const path of [name, ...this.environment.settings.includeDirs.map((dir) => `${dir}/${name}`)]) {
      if (await this.readFolder(path)) return;
    }
  }

  private packFor(path: string): Pack | undefined {
    return this.environment.packs.find(({ prefix }) => path.startsWith(prefix));
  }
}
