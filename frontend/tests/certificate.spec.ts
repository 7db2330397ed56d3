import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, test } from "./harness/fixtures";

test("a site that signed its own certificate is saved only when the person says so", async ({
  page,
  person,
  backend,
  frame,
  home,
}) => {
  const request =
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=Harbour -addext subjectAltName=IP:127.0.0.1 -keyout key -out cert";
  execFileSync("openssl", request.split(" "), { cwd: home, stdio: "pipe" });
  const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(home, name)));
  let requests = 0;
  const server = createServer({ key, cert }, (_, response) => {
    requests++;
    response.writeHead(200, { "Content-Type": "text/html" }).end("<title>Harbour</title><p>The gates shut at dusk.");
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");

  await page.goto(backend.address);
  await person.paste(`https://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await expect(page.getByText("signed its own security certificate")).toBeVisible();
  expect(requests).toBe(0);
  await person.press("Save anyway");
  await person.follow("Read");
  await expect(frame.getByText("The gates shut at dusk.")).toBeVisible();
  server.close();
});
