// A plain page that embeds the element from a second origin and a sub-path, under the documented policy.
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import type { BrowserContextOptions, Page } from "playwright-core";
import { afterAll } from "vitest";
import { example } from "../examples.ts";
import { embed } from "../paths.ts";
import { visitor } from "./reader.ts";
import { launchChromium, serve } from "./support.ts";

/** Starts the servers and the browser of one test file. */
export async function startHost(launch = launchChromium) {
  const [assets, browser] = await Promise.all([serve(embed, "/some/path/"), launch()]);
  const policy = example("docs/embedding.md", "default-src")
    .trim()
    .replaceAll("https://assets.example", new URL(assets.url).origin)
    .replace("connect-src", "connect-src 'self'");

  const files = new Map<string, string | RequestListener>();
  const server = createServer((request, response) => {
    const text = files.get(request.url);
    if (typeof text === "function") return text(request, response);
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

  const visit = visitor(browser, origin, assets.url);

  function open(
    body: string,
    {
      hash = "",
      path = `/page-${files.size}`,
      ...options
    }: BrowserContextOptions & { hash?: string; path?: string } = {},
  ): Promise<Page> {
    return visit(put(path, body) + hash, options);
  }

  /** Serves a page with the element's script, and returns its address. */
  function put(path: string, body: string): string {
    const script = `<script type="module" src="${assets.url}berth-sandbox.js"></script>`;
    files.set(path, `<!doctype html><html lang="en"><title>Host</title>${script}<main><h1>Host</h1>${body}</main>`);
    return origin + path;
  }

  return { browser, assets: assets.url, origin, files, put, open, visit };
}

export const full = "<berth-sandbox full></berth-sandbox>";
export const createWeb = "kubectl create deployment web --image=nginx --replicas=3";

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
