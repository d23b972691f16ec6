import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

export const PRACTICE_HTML_FILE = new URL("../../dist/practice.html", import.meta.url);

/** Serves the practice page on the loopback interface. If `port` is 0, the system assigns one. */
export async function servePracticePage(port = 0): Promise<{ url: string; stop: () => void }> {
  const page = readFileSync(PRACTICE_HTML_FILE);
  const server = createServer(({ url = "" }, response) => {
    if (url.split("?")[0] !== "/") response.writeHead(404).end();
    else response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(page);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    stop: () => server.close().closeAllConnections(),
  };
}
