// `berth sandbox`, as a package installs it, and its live view of a cluster.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { type OutgoingHttpHeaders, request, type ServerResponse } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { program } from "../paths.ts";
import { mockApi, nodeList, send } from "./mock-api.ts";
import { type Json, nodesFile, scratch, startServer } from "./server.ts";

const patiently = { timeout: 60_000 };
const live = "/live/cluster";

async function startSandbox(...flags: string[]) {
  const prefix = scratch();
  for (const folder of ["bin", "share/berth/site"]) mkdirSync(join(prefix, folder), { recursive: true });
  copyFileSync(program, join(prefix, "bin/berth"));
  for (const name of ["site/index.html", "site/sandbox.html", "site/berth.wasm", "outside"]) {
    writeFileSync(join(prefix, "share/berth", name), name);
  }
  const child = spawn(join(prefix, "bin/berth"), ["sandbox", "--port", "0", ...flags]);
  onTestFinished(() => void child.kill());
  let address = new URL("about:blank");
  for await (const line of createInterface(child.stdout)) {
    if (!line.startsWith("Open ")) continue;
    address = new URL(line.slice("Open ".length));
    break;
  }
  const get = async (path: string, more: OutgoingHttpHeaders = {}, method = "GET") => {
    const headers = { authorization: `Bearer ${address.hash.slice("#live=".length)}`, ...more };
    const [response] = await once(request({ host: address.hostname, port: address.port, path, method, headers }).end(), "response");
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };
  /** The names of the live objects of one kind, or why there are none. */
  const names = async (kind: string) => {
    const { status, body } = await get(live);
    if (status !== 200) return `${status} ${body}`;
    return JSON.parse(body).items.flatMap((item: Json) => (item.kind === kind ? [item.metadata.name] : []));
  };
  return { address, get, names };
}

test("it serves the installed site, and nothing outside it", async () => {
  const { address, get } = await startSandbox();
  expect(address.href).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect((await get("/")).body).toBe("site/index.html");
  expect((await get("/sandbox")).body).toBe("site/sandbox.html");
  expect((await get("/berth.wasm")).headers["content-type"]).toBe("application/wasm");
  for (const path of ["/absent", "/../outside", "/%2e%2e/outside", "/index.html%00"]) {
    expect((await get(path)).status, path).toBe(404);
  }
  expect((await get(live)).status).toBe(401);
});

test("the live view needs its token, its origin and its host, and takes no writes", async () => {
  const { address, get, names } = await startSandbox(...(await mockApi()).kubeconfig());
  expect(address.pathname + address.hash).toMatch(/^\/sandbox\.html#live=[0-9a-f]{64}$/);
  await expect.poll(() => names("Node"), patiently).toEqual([]);
  expect((await get(live, { origin: address.origin })).status).toBe(200);
  for (const authorization of ["", "Bearer ", "Bearer wrong"]) expect((await get(live, { authorization })).status).toBe(401);
  for (const other of [{ origin: "http://127.0.0.1:1" }, { origin: "null" }, { host: `other.test:${address.port}` }]) {
    expect((await get(live, other)).status).toBe(403);
  }
  expect((await get(live, {}, "DELETE")).status).toBe(405);
});

test("it follows berth serve, trims what it passes on, and says when the cluster is away", async () => {
  const flags = ["--data-dir", scratch(), "-f", nodesFile("n1")];
  const { admin, kubeconfig, kill } = await startServer(...flags);
  const { get, names } = await startSandbox("--kubeconfig", kubeconfig);
  await expect.poll(() => names("Node"), patiently).toEqual(["n1"]);
  const unchanged = { "if-none-match": (await get(live)).headers.etag };
  expect(await get(live, unchanged)).toMatchObject({ status: 304, body: "" });

  const containers = [{ name: "main", image: "nginx", env: [{ name: "KEY", value: "s3cret" }] }];
  await admin.call("POST", "/api/v1/namespaces/default/pods", { metadata: { name: "web" }, spec: { containers } });
  await expect.poll(() => names("Pod"), patiently).toEqual(["web"]);
  const { status, body } = await get(live, unchanged);
  expect(status).toBe(200);
  for (const secret of ["s3cret", admin.token]) expect(body).not.toContain(secret);

  await kill();
  await expect.poll(() => names("Pod"), patiently).toContain(`503 cannot reach ${admin.url}`);
  await startServer(...flags, "--listen", new URL(admin.url).host);
  await expect.poll(() => names("Pod"), patiently).toEqual(["web"]);
  await admin.as(admin.token).call("DELETE", "/api/v1/namespaces/default/pods/web?gracePeriodSeconds=0");
  await expect.poll(() => names("Pod"), patiently).toEqual([]);
});

test("a watch resumes from its bookmark, lists again after 410, and a forbidden kind holds nothing up", async () => {
  const watches: { from: string | null; response: ServerResponse }[] = [];
  let listed = ["n1"];
  const api = await mockApi((url, response) => {
    if (url.pathname.endsWith("/services")) return send(response, 403, { message: "no" });
    if (url.pathname !== "/api/v1/nodes") return;
    if (!url.searchParams.has("watch")) return send(response, 200, nodeList(listed));
    return watches.push({ from: url.searchParams.get("resourceVersion"), response });
  });
  const { get, names } = await startSandbox(...api.kubeconfig());
  const event = (type: string, more: Json) => `${JSON.stringify({ type, object: { apiVersion: "v1", kind: "Node", ...more } })}\n`;
  await expect.poll(() => watches.length, patiently).toBe(1);
  const added = event("ADDED", { metadata: { name: "n2", uid: "2", resourceVersion: "2" } });
  watches[0]?.response.write(added.slice(0, 20));
  watches[0]?.response.end(added.slice(20) + event("BOOKMARK", { metadata: { resourceVersion: "9" } }));
  await expect.poll(() => watches.map((watch) => watch.from), patiently).toEqual(["1", "9"]);
  await expect.poll(() => names("Node"), patiently).toEqual(["n1", "n2"]);
  expect(JSON.parse((await get(live)).body).notes).toEqual([expect.stringContaining("forbidden to list services")]);

  listed = ["n3"];
  watches[1]?.response.end(event("ERROR", { kind: "Status", code: 410 }));
  await expect.poll(() => names("Node"), patiently).toEqual(["n3"]);
});

test("each object that the reader refuses is a gap, until it is mended or deleted", async () => {
  const watches: ServerResponse[] = [];
  const api = await mockApi((url, response) => url.pathname === "/api/v1/nodes" && url.searchParams.has("watch") && watches.push(response));
  const { get, names } = await startSandbox(...api.kubeconfig());
  let version = 1;
  const tell = (type: string, name: string, cpu: string) => {
    const metadata = { name, uid: name, resourceVersion: String(++version) };
    watches[0]?.write(`${JSON.stringify({ type, object: { apiVersion: "v1", kind: "Node", metadata, status: { capacity: { cpu } } } })}\n`);
  };
  const notes = async () => JSON.parse((await get(live)).body).notes;
  const leftOut = (name: string) => expect.stringContaining(`${name} is left out`);
  await expect.poll(() => watches.length, patiently).toBe(1);
  await expect.poll(() => names("Node"), patiently).toEqual([]);

  tell("ADDED", "n1", "lots");
  tell("ADDED", "n2", "lots");
  await expect.poll(notes, patiently).toEqual([leftOut("n1"), leftOut("n2")]);
  expect(await names("Gap")).toHaveLength(2);
  tell("MODIFIED", "n1", "2");
  await expect.poll(notes, patiently).toEqual([leftOut("n2")]);
  tell("DELETED", "n2", "lots");
  await expect.poll(notes, patiently).toEqual([]);
  expect(await names("Gap")).toEqual([]);
  expect(await names("Node")).toEqual(["n1"]);
});

test("when a token goes stale under many requests, the plugin runs once more", async () => {
  const api = await mockApi((_, response, { headers }) => headers.authorization !== "Bearer 2" && send(response, 401, {}));
  const log = join(api.folder, "log");
  const script = `echo >> ${log}; echo '{"status": {"token": "'$(wc -l < ${log})'"}}'`;
  const exec = { apiVersion: "client.authentication.k8s.io/v1", command: "sh", args: ["-c", script] };
  const { names } = await startSandbox(...api.kubeconfig({ exec }));
  await expect.poll(() => names("Node"), patiently).toEqual([]);
  expect(readFileSync(log, "utf8")).toBe("\n\n");
});
