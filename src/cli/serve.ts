import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { siteHeaders } from "../hosting/headers.ts";

/** "localhost" can resolve to either address, so the server binds both. */
const LOOPBACK = ["127.0.0.1", "::1"];
/** Error codes for binding "::1" on a machine without IPv6. */
const IPV6_UNAVAILABLE_CODES = ["EADDRNOTAVAIL", "EAFNOSUPPORT"];

/** Serves the built site in `directory` on loopback and returns its URL. */
export async function serveSite(directory: string, port: number): Promise<string> {
  if (!existsSync(join(directory, "index.html"))) {
    throw new Error(`The built app is missing from ${directory}. Run “npm run build” first.`);
  }
  const listener = createRequestListener(directory);
  const servers: Server[] = [];
  for (const host of LOOPBACK) {
    try {
      const server = createServer(listener).listen(port, host);
      await once(server, "listening");
      servers.push(server);
    } catch (error) {
      const { code = "" } = error as NodeJS.ErrnoException;
      if (servers.length > 0 && IPV6_UNAVAILABLE_CODES.includes(code)) continue;
      for (const server of servers) server.close();
      throw createListenError(code, port) ?? error;
    }
  }
  return getUrl(port);
}

function createRequestListener(directory: string): RequestListener {
  // `dev` reads the disk on each request, so the site can be rebuilt while it is served.
  const sendFile = sirv(directory, { dev: true });
  return (request, response) => {
    response.setHeaders(new Map(Object.entries(siteHeaders)));
    // The app never requests ranges, and sirv throws on a range whose end precedes its start.
    delete request.headers.range;
    sendFile(request, response);
  };
}

function getUrl(port: number): string {
  return `http://localhost:${port}/`;
}

function createListenError(code: string, port: number): Error | undefined {
  if (code === "EACCES")
    return new Error(`Permission denied for port ${port}. Choose another with --port.`);
  if (code !== "EADDRINUSE") return undefined;
  return new Error(
    `Port ${port} is in use. If LSA Explorer is running already, open ${getUrl(port)}\n` +
      "Otherwise stop the other program, or choose another port with --port. " +
      "The browser stores projects separately for each port.",
  );
}
