import { strToU8, zlibSync } from "fflate";
import { backEndProject } from "./back-ends.ts";
import { exampleProject } from "./examples.ts";
import { FORMAT, type Project, parseProject, singleFileProject } from "./project.ts";

const MAX_LINK_LENGTH = 250_000;
const MAX_PROJECT_BYTES = 4_000_000;
const PIECE_BYTES = 4096;
const LIMITS = "A link holds up to 4 MB of source, compressed to 250,000 characters.";

export class LinkError extends Error {}

/** The link was made by a later release of tdlab, or names something that only a later release may have. */
export class NewerLinkError extends LinkError {}

/** The fragment, without its `#`, that holds `project`. Throws a `LinkError` if that is too large. */
export function encodeLink(project: Project): string {
  const tooLarge = new LinkError(`This source is too large for a link. ${LIMITS} Leave files out, or download them.`);
  const json = strToU8(JSON.stringify(project));
  if (json.length > MAX_PROJECT_BYTES) throw tooLarge;
  const fragment = `v${FORMAT}/${toBase64Url(zlibSync(json))}`;
  if (fragment.length > MAX_LINK_LENGTH) throw tooLarge;
  return fragment;
}

/** The project that a fragment holds or names. Throws a `LinkError` that says why there is none. */
export async function decodeLink(fragment: string): Promise<Project> {
  const [, kind = "", payload = ""] = /^#?([^/]*)\/?(.*)$/s.exec(fragment) ?? [];
  if (kind === "new") return singleFileProject("");
  if (kind === "example") return exampleProject(payload) ?? unknown("example", payload);
  if (kind === "target") return backEndProject(payload) ?? unknown("back end", payload);
  if (kind === `v${FORMAT}`) return decodePayload(payload);
  if (/^v[1-9]\d*$/.test(kind)) throw new NewerLinkError("This link was made by a newer version of tdlab.");
  throw damaged();
}

function unknown(what: string, name: string): never {
  throw new NewerLinkError(`This site has no ${what} named “${name.slice(0, 80)}”.`);
}

const damaged = () => new LinkError("This link is damaged. It may have been cut short when it was copied.");

async function decodePayload(payload: string): Promise<Project> {
  const tooLarge = new LinkError(`This link is too large to open. ${LIMITS}`);
  if (payload.length > MAX_LINK_LENGTH) throw tooLarge;
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      size += chunk.length;
      if (size > MAX_PROJECT_BYTES) throw tooLarge;
      out.enqueue(chunk);
    },
  });
  try {
    const inflated = inPieces(fromBase64Url(payload)).pipeThrough(new DecompressionStream("deflate"));
    return parseProject(await new Response(inflated.pipeThrough(limit)).json());
  } catch {
    throw size > MAX_PROJECT_BYTES ? tooLarge : damaged();
  }
}

/** A browser inflates each piece whole, perhaps a thousandfold, before the limit can see it. */
function inPieces(bytes: Uint8Array<ArrayBuffer>): ReadableStream<BufferSource> {
  return new ReadableStream({
    start(out) {
      for (let at = 0; at < bytes.length; at += PIECE_BYTES) out.enqueue(bytes.subarray(at, at + PIECE_BYTES));
      out.close();
    },
  });
}

function toBase64Url(bytes: Uint8Array): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64Url(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
}
