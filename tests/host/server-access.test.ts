import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { program } from "../paths.ts";
import { nodesFile, scratch, startServer } from "./server.ts";

const nodes = "/api/v1/nodes";
const pods = "/api/v1/namespaces/default/pods";
const events = "/api/v1/namespaces/default/events";
const leases = "/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases";
const named = (name: string) => ({ metadata: { name } });
const podOn = (name: string, nodeName: string) => ({
  ...named(name),
  spec: { nodeName, containers: [{ name: "main", image: "nginx" }] },
});

/** Hosts a and b, each with its Node, its Lease and a pod. */
async function twoHosts() {
  const { admin } = await startServer();
  const hosts = { a: await admin.join("a"), b: await admin.join("b") };
  for (const [name, host] of Object.entries(hosts)) {
    expect(await host.status("POST", nodes, named(name))).toBe(201);
    expect(await host.status("POST", leases, named(name))).toBe(201);
    expect(await admin.status("POST", pods, podOn(`on-${name}`, name))).toBe(201);
  }
  return { admin, ...hosts };
}

test("with no token or a wrong one, only health and the version answer", async () => {
  const { admin } = await startServer();
  for (const stranger of [admin.as(), admin.as("wrong"), admin.as(admin.token?.slice(0, -1))]) {
    for (const path of ["/healthz", "/readyz", "/version"]) expect(await stranger.status("GET", path)).toBe(200);
    for (const path of ["/api", nodes, `${nodes}?watch=1`, "/metrics", "/openapi/v3", "/berth/hosts"]) {
      expect(await stranger.status("GET", path)).toBe(401);
    }
    expect(await stranger.status("POST", nodes, named("n1"))).toBe(401);
  }
  expect(await admin.get("/metrics")).toContain('berth_requests_total{code="401"} 21\n');
});

test("a host's token reaches its own objects, and no other host's", async () => {
  const { a, b } = await twoHosts();
  const requests: [string, string, object?][] = [
    ["GET", `${nodes}/a`],
    ["GET", `${nodes}?fieldSelector=metadata.name=a`],
    ["PATCH", `${nodes}/a/status`, { status: { capacity: { cpu: "2" } } }],
    ["PATCH", `${leases}/a`, { spec: { holderIdentity: "a" } }],
    ["GET", "/api/v1/pods?fieldSelector=spec.nodeName=a"],
    ["PATCH", `${pods}/on-a/status`, { status: { phase: "Running" } }],
    ["POST", events, { ...named("e1"), involvedObject: { kind: "Node", name: "a" } }],
    ["PATCH", `${events}/e1`, { count: 2 }],
    ["POST", events, { ...named("e2"), involvedObject: { kind: "Pod", namespace: "default", name: "on-a" } }],
    ["POST", `${pods}/on-a/eviction`, named("on-a")],
    ["DELETE", `${pods}/on-a?gracePeriodSeconds=0`],
  ];
  for (const request of requests) {
    expect(await b.status(...request), `b: ${request}`).toBe(403);
    expect(await a.status(...request), `a: ${request}`).toBeLessThan(300);
  }
});

test("a host may not do what is the administrator's", async () => {
  const { a } = await twoHosts();
  const requests: [string, string, object?][] = [
    ["GET", nodes],
    ["GET", "/api/v1/pods?watch=1&fieldSelector=spec.nodeName!=a"],
    ["GET", "/apis/apps/v1/deployments"],
    ["GET", "/metrics"],
    ["POST", "/berth/hosts/c"],
    ["POST", "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews", { spec: {} }],
    ["POST", nodes, named("c")],
    ["POST", pods, podOn("new", "a")],
    ["POST", "/apis/coordination.k8s.io/v1/namespaces/default/leases", named("a")],
    ["DELETE", `${nodes}/a`],
    ["DELETE", `${pods}?fieldSelector=spec.nodeName=a`],
    ["PATCH", `${nodes}/a`, { spec: { unschedulable: true } }],
    ["PATCH", `${nodes}/a/status`, { metadata: { labels: { "node-role.kubernetes.io/control-plane": "" } } }],
    ["PATCH", `${pods}/on-a/status`, { metadata: { labels: { app: "db" } } }],
  ];
  for (const request of requests) expect(await a.status(...request), `${request}`).toBe(403);
});

test("a host sets system taints, and can neither add nor lift an administrator's", async () => {
  const { admin, a } = await twoHosts();
  const tainted = (...keys: string[]) => ({ spec: { taints: keys.map((key) => ({ key, effect: "NoSchedule" })) } });
  await admin.call("PATCH", `${nodes}/a`, tainted("gpu"));
  const pressure = "node.kubernetes.io/disk-pressure";
  expect(await a.status("PATCH", `${nodes}/a`, tainted(pressure, "berth/unreadable", "gpu"))).toBe(200);
  expect(await a.status("PATCH", `${nodes}/a`, tainted(pressure))).toBe(403);
  expect(await a.status("PATCH", `${nodes}/a`, tainted("gpu", "mine"))).toBe(403);
});

test("revoking a token ends its watches, and a new token replaces the old", async () => {
  const { admin, a, b } = await twoHosts();
  const watch = await a.watch(`${nodes}?watch=1&fieldSelector=metadata.name=a`);
  expect((await watch.next()).value.type).toBe("ADDED");
  expect(await admin.status("DELETE", "/berth/hosts/a")).toBe(200);
  expect((await watch.next()).done).toBe(true);
  expect(await a.status("GET", `${nodes}/a`)).toBe(401);
  const renewed = await admin.join("b");
  expect(await b.status("GET", `${nodes}/b`)).toBe(401);
  expect(await renewed.status("GET", `${nodes}/b`)).toBe(200);
  expect(await admin.get("/berth/hosts")).toEqual({ hosts: ["b"] });
});

test("a host cannot take the name of a simulated node, or one that no node can have", async () => {
  const { admin } = await startServer("-f", nodesFile("n1"));
  expect(await admin.status("POST", "/berth/hosts/n1")).toBe(409);
  for (const name of ["", "a/b", "A_1"]) expect(await admin.status("POST", `/berth/hosts/${name}`)).toBe(400);
});

test("keys and tokens are readable by their owner alone", async () => {
  const folder = join(scratch(), "data");
  const { kubeconfig } = await startServer("--data-dir", folder, "-f", nodesFile("n1"));
  for (const path of [kubeconfig, folder, ...readdirSync(folder).map((name) => join(folder, name))]) {
    expect(statSync(path).mode & 0o077, path).toBe(0);
  }
});

test("a kubeconfig for other clusters is not overwritten", () => {
  const file = join(scratch(), "config");
  const contents = "clusters: [{name: production}]\n";
  writeFileSync(file, contents);
  const run = spawnSync(program, ["serve", "--listen", "127.0.0.1:0", "--write-kubeconfig", file]);
  expect(`${run.stderr}`).toContain("is not a kubeconfig that Berth wrote");
  expect(readFileSync(file, "utf8")).toBe(contents);
});
