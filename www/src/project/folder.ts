import type { ProjectFile } from "./project.ts";

const MAX_FILE_BYTES = 16_000_000;

type Open = () => Promise<File>;
type Listing = AsyncIterable<[path: string, open: Open]> | Iterable<[path: string, open: Open]>;

/** A folder on the visitor's disk. Only names are listed: a file is read when it is asked for. */
export class Folder {
  private constructor(
    readonly name: string,
    private readonly files: Map<string, Open>,
    /** Lists the folder afresh. A folder from a file input is a snapshot, and must be chosen again instead. */
    readonly reopen?: () => Promise<Folder>,
  ) {}

  static async fromHandle(handle: FileSystemDirectoryHandle): Promise<Folder> {
    return new Folder(handle.name, await collect(walkHandle(handle, "")), () => Folder.fromHandle(handle));
  }

  static async fromDrop(entry: FileSystemDirectoryEntry): Promise<Folder> {
    return new Folder(entry.name, await collect(walkEntry(entry, "")), () => Folder.fromDrop(entry));
  }

  static async fromInput(files: File[]): Promise<Folder> {
    const name = files[0]?.webkitRelativePath.split("/")[0] ?? "";
    const listing: Listing = files.map((file) => [file.webkitRelativePath.slice(name.length + 1), async () => file]);
    return new Folder(name, await collect(listing));
  }

  /** The paths of the `.td` files. */
  sources(): string[] {
    return [...this.files.keys()].filter((path) => path.endsWith(".td")).sort();
  }

  async read(path: string): Promise<Uint8Array | undefined> {
    const file = await this.files.get(withoutDots(path))?.();
    if (!file) return undefined;
    if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is larger than 16 MB, the most that the page reads.`);
    return new Uint8Array(await file.arrayBuffer());
  }

  async readAsFile(path: string): Promise<ProjectFile | undefined> {
    const bytes = await this.read(path);
    return bytes && { path, text: new TextDecoder().decode(bytes), pristine: true };
  }
}

async function collect(listing: Listing): Promise<Map<string, Open>> {
  const files = new Map<string, Open>();
  for await (const [path, open] of listing) files.set(path, open);
  return files;
}

const isHidden = (name: string) => name.startsWith(".");

async function* walkHandle(directory: FileSystemDirectoryHandle, prefix: string): AsyncIterable<[string, Open]> {
  for await (const child of directory.values()) {
    if (child.kind === "file") yield [prefix + child.name, () => child.getFile()];
    else if (!isHidden(child.name)) yield* walkHandle(child, `${prefix}${child.name}/`);
  }
}

async function* walkEntry(directory: FileSystemDirectoryEntry, prefix: string): AsyncIterable<[string, Open]> {
  const reader = directory.createReader();
  const nextBatch = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
    for (const child of batch) {
      const open = () => new Promise<File>((resolve, reject) => (child as FileSystemFileEntry).file(resolve, reject));
      if (child.isFile) yield [prefix + child.name, open];
      else if (!isHidden(child.name)) yield* walkEntry(child as FileSystemDirectoryEntry, `${prefix}${child.name}/`);
    }
  }
}

/** Resolves `.` and `..` as a file system would. */
function withoutDots(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}
