import { messageOf } from "../errors.ts";
import { Evaluator } from "./evaluator.ts";
import type { OnChannel, Reply, Request } from "./protocol.ts";

const evaluators = new Map<number, Evaluator>();

self.onmessage = ({ data: request }: MessageEvent<OnChannel<Request>>) => {
  const { channel } = request;
  const reply = (message: Reply) => {
    const isDump = message.kind === "result" && message.value instanceof Uint8Array;
    self.postMessage({ ...message, channel }, { transfer: isDump ? [(message.value as Uint8Array).buffer] : [] });
  };
  if (request.kind === "job") reply({ kind: "status", job: request.job.id, status: { kind: "running" } });

  const evaluator = evaluators.get(channel) ?? new Evaluator(reply);
  if (request.kind === "close") evaluators.delete(channel);
  else evaluators.set(channel, evaluator);
  evaluator.receive(request).catch((error: unknown) => reply({ kind: "crashed", message: messageOf(error) }));
};
