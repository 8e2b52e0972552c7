import { messageOf } from "../errors.ts";
import { Pending } from "./pending.ts";
import type { Arguments, Job, Method, Reply, Request, Result, Status } from "./protocol.ts";
import { type Fault, openChannel } from "./shared-worker.ts";

interface Client {
  onStatus(status: Status): void;
  onPackUsed(id: string): void;
  readFolder(path: string): Promise<Uint8Array | undefined>;
}

/** The page's end of a channel: a workspace in the worker, which outlives the worker's crashes. */
export class Engine {
  private readonly send = openChannel({ receive: (reply) => this.receive(reply), lost: (fault) => this.resume(fault) });
  private readonly results = new Pending<unknown>();
  private readonly unanswered = new Map<number, Request>();
  private job: Job | undefined;
  private hasRetried = false;
  /** Why there is no workspace to call, once the job has brought down two workers. */
  private gaveUp: string | undefined;

  constructor(private readonly client: Client) {}

  /** Supersedes any evaluation that is running. */
  evaluate(job: Omit<Job, "id">): void {
    this.job = { ...job, id: (this.job?.id ?? 0) + 1 };
    this.hasRetried = false;
    this.gaveUp = undefined;
    this.client.onStatus({ kind: "running" });
    this.send({ kind: "job", job: this.job });
  }

  call<M extends Method>(method: M, args: Arguments<M>): Promise<Result<M>> {
    if (this.gaveUp) return Promise.reject(new Error(this.gaveUp));
    const result = this.results.ask((id) => {
      const request: Request = { kind: "call", id, method, args };
      this.unanswered.set(id, request);
      this.send(request);
    });
    return result as Promise<Result<M>>;
  }

  close(): void {
    this.send({ kind: "close" });
  }

  private receive(reply: Reply): void {
    if (reply.kind === "status" && reply.job === this.job?.id) this.client.onStatus(reply.status);
    if (reply.kind === "usedPack") this.client.onPackUsed(reply.id);
    if (reply.kind === "result") this.settle(reply.id, reply.value, reply.error);
    if (reply.kind === "readFolder") {
      const { id, path } = reply;
      this.client.readFolder(path).then(
        (bytes) => this.send({ kind: "folderFile", id, bytes }),
        (error) => this.send({ kind: "folderFile", id, error: `${path} could not be read: ${messageOf(error)}` }),
      );
    }
  }

  private settle(id: number, value: unknown, error: string | undefined): void {
    this.unanswered.delete(id);
    this.results.settle(id, value, error);
  }

  private resume(fault: Fault | undefined): void {
    if (!this.job || this.gaveUp) return;
    if (fault && this.hasRetried) {
      this.gaveUp = fault.message;
      this.client.onStatus({ kind: "failed", ...fault });
    } else {
      this.hasRetried ||= fault !== undefined;
      this.send({ kind: "job", job: this.job });
    }
    // A call that was merely slow is not repeated, or it would block the new worker too.
    const refusal = this.gaveUp ?? (fault ? undefined : "This was interrupted. Try again.");
    for (const [id, request] of this.unanswered) {
      if (refusal) this.settle(id, undefined, refusal);
      else this.send(request);
    }
  }
}
