import { MissingAssetError, messageOf } from "../errors.ts";
import { FileSource } from "./file-source.ts";
import { type AnyWorkspace, createWorkspace, loadCheckers } from "./modules.ts";
import { Pending } from "./pending.ts";
import type { Job, Method, Reply, Request, Status } from "./protocol.ts";
import { summarize } from "./summary.ts";

/** How long to evaluate before looking for a newer edit, and before reporting progress, in milliseconds. */
const SLICE = 8;
const PROGRESS_INTERVAL = 100;

interface Loaded {
  workspace: AnyWorkspace;
  source: FileSource;
  job: Job;
}

/** The worker's end of a channel: one workspace, kept evaluated at the latest job. */
export class Evaluator {
  private latest: Job | undefined;
  private loaded: Loaded | undefined;
  private running: Promise<void> | undefined;
  private failure: string | undefined;
  private activity: string | undefined;
  private interruptFetch = () => {};
  private readonly folderReads = new Pending<Uint8Array | undefined>();

  constructor(private readonly reply: (reply: Reply) => void) {}

  async receive(request: Request): Promise<void> {
    switch (request.kind) {
      case "job":
        this.latest = request.job;
        this.interruptFetch();
        return this.start();
      case "call":
        return this.answer(request.id, request.method, request.args);
      case "folderFile":
        return this.folderReads.settle(request.id, request.bytes, request.error);
      case "close":
        this.latest = undefined;
        this.interruptFetch();
        await this.running;
        return this.unload();
    }
  }

  private start(): Promise<void> {
    this.running ??= this.run().finally(() => {
      this.running = undefined;
    });
    return this.running;
  }

  private async run(): Promise<void> {
    this.failure = this.activity = undefined;
    const progress = setInterval(() => this.report({ kind: "running", activity: this.activity }), PROGRESS_INTERVAL);
    try {
      await this.evaluateLatest();
    } catch (error) {
      this.failure = expected(error);
      this.report({ kind: "failed", message: this.failure, missingAsset: error instanceof MissingAssetError });
    } finally {
      clearInterval(progress);
    }
  }

  private async evaluateLatest(): Promise<void> {
    let started = performance.now();
    let yielded = started;
    while (this.latest) {
      if (this.loaded?.job !== this.latest) {
        await this.load(this.latest);
        started = performance.now();
        continue;
      }
      const { workspace, source, job } = this.loaded;
      const step = workspace.step(job.main);
      const now = performance.now();
      if (step.kind === "done")
        return this.report({ kind: "done", evaluation: summarize(workspace.lint(), now - started) });
      if (step.kind === "needsFile") {
        this.activity = `Reading ${step.path}`;
        await new Promise<void>((resolve, reject) => {
          this.interruptFetch = resolve;
          source.fetchWanted().then(resolve, reject);
        });
        started += performance.now() - now;
      } else if (now - yielded > SLICE) {
        this.activity = `${step.records.toLocaleString("en")} records · ${step.file}`;
        await nextTask();
        yielded = performance.now();
      }
    }
  }

  private async load(job: Job): Promise<void> {
    if (JSON.stringify(this.loaded?.job.environment) !== JSON.stringify(job.environment)) this.unload();
    const { workspace, source, job: previous } = this.loaded ?? (await this.create(job));
    const stale = new Map(previous.files.map(({ path, text }) => [path, text]));
    for (const { path, text } of job.files) {
      if (stale.get(path) !== text) workspace.setFile(path, text);
      stale.delete(path);
    }
    for (const path of stale.keys()) workspace.removeFile(path);
    this.loaded = { workspace, source, job };
  }

  private async create(job: Job): Promise<Loaded> {
    if (job.wantsCheckers) await loadCheckers();
    const source = new FileSource(job.environment, {
      readFolder: (path) => this.folderReads.ask((id) => this.reply({ kind: "readFolder", id, path })),
      onPackUsed: ({ id }) => this.reply({ kind: "usedPack", id }),
    });
    const workspace = await createWorkspace({ ...job.environment.settings, readFile: source.read });
    return { workspace, source, job: { ...job, files: [] } };
  }

  private unload(): void {
    this.loaded?.workspace.free();
    this.loaded = undefined;
  }

  private async answer(id: number, method: Method, args: unknown[]): Promise<void> {
    try {
      this.reply({ kind: "result", id, value: await this.call(method, args) });
    } catch (error) {
      this.reply({ kind: "result", id, error: expected(error) });
    }
  }

  /** Calls a method once evaluation has finished, and again if it asked for files that were not yet fetched. */
  private async call(method: Method, args: unknown[]): Promise<unknown> {
    for (;;) {
      while (this.running) await this.running;
      if (this.failure !== undefined || !this.loaded) throw new Error(this.failure ?? "The workspace is closed.");
      const { workspace, source } = this.loaded;
      const implementation = workspace[method];
      if (!implementation) {
        await this.switchToFull(workspace);
        continue;
      }
      const value: unknown = Reflect.apply(implementation, workspace, args);
      if (!source.isWanting) return value;
      await source.fetchWanted();
    }
  }

  private async switchToFull(lean: AnyWorkspace): Promise<void> {
    await loadCheckers();
    while (this.running) await this.running;
    if (this.loaded?.workspace !== lean) return;
    this.unload();
    await this.start();
  }

  private report(status: Status): void {
    if (this.latest) this.reply({ kind: "status", job: this.latest.id, status });
  }
}

/** The message of an ordinary error. A trap or a stack overflow leaves the wasm instance unusable, and is rethrown. */
function expected(error: unknown): string {
  const isFatal = error instanceof Error && ["RuntimeError", "RangeError", "InternalError"].includes(error.name);
  if (isFatal) throw error;
  return messageOf(error);
}

/** Lets waiting messages in. A timer would do, but browsers delay those. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => port1.close());
}
