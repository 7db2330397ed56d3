import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { almanac, page, type Resource } from "./almanac";

/** The almanac, served on loopback, with the means to make it slow, change it or lock it. */
export class Website {
  url = "";
  edition: 1 | 2 = 1;
  membersOnly = false;
  /** Paths that answer 401 without "ann:tides". */
  behindPassword?: RegExp;
  /** Paths that lead to /login without the member's cookie. */
  behindLogin?: RegExp;
  /** Added to the almanac, or in place of its own. */
  extra: Record<string, Resource<string | Buffer>> = {};
  readonly requests: string[] = [];
  #held?: { paths: RegExp; released: Promise<void> };
  #server = createServer((request, response) => void this.#answer(request, response));

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    return this;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** Leaves matching requests unanswered until the returned function is called. */
  hold(paths: RegExp) {
    let release = () => {};
    this.#held = { paths, released: new Promise((resolve) => (release = resolve)) };
    return release;
  }

  async #answer(request: IncomingMessage, response: ServerResponse) {
    const path = request.url ?? "/";
    this.requests.push(path);
    if (this.#held?.paths.test(path)) await this.#held.released;
    if (path === "/enter") {
      response.writeHead(303, { "Set-Cookie": "member=yes; Path=/; HttpOnly", Location: "/?welcome" }).end();
      return;
    }
    if (this.behindPassword?.test(path) && request.headers.authorization !== `Basic ${btoa("ann:tides")}`) {
      response.writeHead(401, { "WWW-Authenticate": 'Basic realm="Almanac"' }).end();
      return;
    }
    if (this.behindLogin?.test(path) && !request.headers.cookie?.includes("member=yes")) {
      response.writeHead(302, { Location: "/login" }).end();
      return;
    }
    const site = { ...almanac(this.url, this.edition), ...this.extra };
    let resource = site[path.replace(/\?.*/, "")] ?? { ...page("Not found", ""), status: 404 };
    if (this.membersOnly && resource.type.startsWith("text/html") && !request.headers.cookie?.includes("member=yes")) {
      // The form sends itself, in place of the person who would fill it in.
      const form = `<form method="post" action="/enter"><input type="password"></form><script>document.forms[0].submit()</script>`;
      resource = { ...page("Members only", form), status: 403 };
    }
    response.writeHead(resource.status ?? 200, { "Content-Type": resource.type }).end(resource.body);
  }
}
