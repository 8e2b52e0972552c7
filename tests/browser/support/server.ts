import { once } from "node:events";
import { createServer } from "node:http";
import { resolve } from "node:path";
import sirv from "sirv";

export const REPOSITORY = resolve(import.meta.dirname, "../../..");
export const SITE = resolve(REPOSITORY, "www/dist");
const SUB_PATH = "/some/sub-path";

/** A plain file server on a free port, which serves `folder` under a sub-path. */
export async function serve(folder: string) {
  const files = sirv(folder, { dev: true });
  const requests: string[] = [];
  const server = createServer((request, response) => {
    response.setHeader("Access-Control-Allow-Origin", "*");
    if (!request.url.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    requests.push(request.url);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${SUB_PATH}/`,
    requests,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
