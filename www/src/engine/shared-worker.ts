import type { OnChannel, Reply, Request } from "./protocol.ts";
import workerUrl from "./worker.ts?worker&url";

/** A worker that leaves a new job unacknowledged for this long is stuck in older work, and is replaced. */
const STUCK_AFTER_MILLISECONDS = 5000;

interface Listener {
  receive(reply: Reply): void;
  /** The worker is gone, with all that it held. `fault` is set if this listener's work may have been the cause. */
  lost(fault?: Fault): void;
}

export interface Fault {
  message: string;
  missingAsset: boolean;
}

const listeners = new Map<number, Listener>();
let lastChannel = 0;
let worker: Worker | undefined;
let hasStarted = false;
let watchdog: ReturnType<typeof setTimeout> | undefined;

/** Opens a channel to the page's one worker, and returns the function that sends on it. */
export function openChannel(listener: Listener): (request: Request) => void {
  const channel = ++lastChannel;
  listeners.set(channel, listener);
  return (request) => {
    if (!listeners.has(channel)) return;
    if (request.kind === "close") listeners.delete(channel);
    if (request.kind === "job") worker ??= start();
    if (request.kind === "job" && hasStarted) watchdog ??= setTimeout(replace, STUCK_AFTER_MILLISECONDS);
    worker?.postMessage({ ...request, channel });
  };
}

function start(): Worker {
  const started = new Worker(sameOriginUrl(), { type: "module", name: "tdlab" });
  started.onmessage = ({ data: reply }: MessageEvent<OnChannel<Reply>>) => {
    hasStarted = true;
    calmWatchdog();
    if (reply.kind === "crashed") replace(crash(reply.message), reply.channel);
    else listeners.get(reply.channel)?.receive(reply);
  };
  started.onerror = (event) => {
    event.preventDefault();
    replace(hasStarted ? crash(event.message) : { message: "The evaluator could not be loaded.", missingAsset: true });
  };
  return started;
}

const crash = (cause: string): Fault => ({
  message: `The evaluator crashed on this input (${cause}). Your files are safe.`,
  missingAsset: false,
});

/** A worker's script must be of the page's origin, so an embed on another site goes through a blob. */
function sameOriginUrl(): string {
  if (new URL(workerUrl).origin === location.origin) return workerUrl;
  return URL.createObjectURL(new Blob([`import ${JSON.stringify(workerUrl)};`], { type: "text/javascript" }));
}

function calmWatchdog(): void {
  clearTimeout(watchdog);
  watchdog = undefined;
}

function replace(fault?: Fault, culprit?: number): void {
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  worker = undefined;
  hasStarted = false;
  calmWatchdog();
  for (const [channel, listener] of listeners) listener.lost((culprit ?? channel) === channel ? fault : undefined);
}
