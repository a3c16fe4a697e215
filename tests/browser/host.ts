// A plain page that embeds the element from a second origin and a sub-path, under the documented policy.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { embed, root } from "../paths.ts";
import { launchChromium, serve } from "./support.ts";

/** Starts the servers and the browser of one test file. */
export async function startHost() {
  const [assets, browser] = await Promise.all([serve(embed, "/some/path/"), launchChromium()]);
  const documented = /^default-src .*/m.exec(readFileSync(join(root, "docs/embedding.md"), "utf8"))[0];
  const policy = documented
    .replaceAll("https://assets.example", new URL(assets.url).origin)
    .replace("connect-src", "connect-src 'self'");

  const files = new Map<string, string>();
  const server = createServer((request, response) => {
    const text = files.get(request.url);
    response.writeHead(text === undefined ? 404 : 200, {
      "Content-Type": "text/html; charset=utf-8",
      "Content-Security-Policy": policy,
    });
    response.end(text);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  afterAll(async () => {
    await Promise.all([browser.close(), assets.close()]);
    server.close();
  });

  /** Opens a URL in a new profile. The test fails if the page throws, breaks its policy or calls a third party. */
  async function visit(url: string, options: BrowserContextOptions = {}): Promise<Page> {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    const page = await context.newPage();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => {
      const isKnown = [origin, new URL(assets.url).origin].includes(new URL(request.url()).origin);
      if (!isKnown || request.method() !== "GET") faults.push(request.url());
    });
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  }

  function open(body: string, options?: BrowserContextOptions): Promise<Page> {
    const path = `/page-${files.size}`;
    const script = `<script type="module" src="${assets.url}berth-sandbox.js"></script>`;
    files.set(path, `<!doctype html><html lang="en"><title>Host</title>${script}<main><h1>Host</h1>${body}</main>`);
    return visit(origin + path, options);
  }

  return { files, open, visit };
}

export const full = "<berth-sandbox full></berth-sandbox>";
export const createWeb = "kubectl create deployment web --image=nginx --replicas=3";

export function run(page: Page, command: string): Promise<{ output: string; status: number }> {
  return page
    .locator("berth-sandbox")
    .first()
    .evaluate((sandbox, text) => sandbox.run(text), command);
}

export function ready(page: Page): Promise<void> {
  return page
    .locator("berth-sandbox")
    .first()
    .evaluate((sandbox) => sandbox.ready);
}

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole("button", { name, exact: true });
}

/** Waits until the text shows. */
export function sees(within: Page | Locator, text: string | RegExp): Promise<void> {
  return within.getByText(text).filter({ visible: true }).first().waitFor();
}

export async function paste(page: Page, text: string): Promise<void> {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("Control+V");
}

/** Drops a file that holds `text`, `times` over. */
export async function drop(page: Page, name: string, text: string, times = 1): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(Array(file.times).fill(new Blob([file.text])), file.name));
      return transfer;
    },
    { name, text, times },
  );
  await page.getByRole("tablist").dispatchEvent("drop", { dataTransfer });
}

export const smallCluster = `
apiVersion: v1
kind: Node
metadata: {name: small}
status: {allocatable: {cpu: 1, memory: 4Gi, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: reserved}
spec: {taints: [{key: dedicated, value: gpu, effect: NoSchedule}]}
status: {allocatable: {cpu: 8, memory: 4Gi, pods: 110}}
---
apiVersion: v1
kind: Pod
metadata: {name: hungry}
spec: {containers: [{name: main, image: nginx, resources: {requests: {cpu: 2}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: modest}
spec: {containers: [{name: main, image: nginx, resources: {requests: {cpu: 250m}}}]}
`;
