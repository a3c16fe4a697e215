import { expect, test } from "vitest";
import { type Client, type Json, scratch, startServer } from "./server.ts";

const deployments = "/apis/apps/v1/namespaces/default/deployments";
const pods = "/api/v1/namespaces/default/pods";
const replicas = 10_000;
const patience = { timeout: 100_000 };

function deployment(name: string, count: number): Json {
  const labels = { app: name };
  const template = { metadata: { labels }, spec: { containers: [{ name: "main", image: "nginx" }] } };
  return { metadata: { name }, spec: { replicas: count, selector: { matchLabels: labels }, template } };
}

const podCount = async (admin: Client) => Number(/objects\{kind="Pod"\} (\d+)/.exec(await admin.get("/metrics"))?.[1]);

test.for(["in memory", "on disk"])("a large scale is answered before it is done, %s", async (place) => {
  const { admin } = await startServer(...(place === "on disk" ? ["--data-dir", scratch()] : []));
  await admin.call("POST", deployments, deployment("web", 0));
  const statuses = await admin.watch(`${deployments}?watch=1`);
  await admin.call("PATCH", `${deployments}/web/scale`, { spec: { replicas } });

  // A Deployment's status is written between slices, so it goes through sizes that one long step would skip.
  const sizes = new Set<number>();
  for await (const { object } of statuses) {
    sizes.add(object.status.replicas ?? 0);
    if (sizes.has(replicas)) break;
  }
  expect(sizes.size).toBeGreaterThan(2);
  expect(await podCount(admin)).toBe(replicas);
});

test("a paged list goes on after the log has left its first page behind", async () => {
  const { admin } = await startServer();
  await admin.call("POST", deployments, deployment("small", 3));
  await expect.poll(() => podCount(admin), patience).toBe(3);
  const first = await admin.get(`${pods}?limit=2`);
  await admin.call("POST", deployments, deployment("web", replicas));
  const fromTheLog = `${pods}?limit=1&resourceVersionMatch=Exact&resourceVersion=${first.metadata.resourceVersion}`;
  await expect.poll(() => admin.status("GET", fromTheLog), patience).toBe(410);

  const second = await admin.get(`${pods}?limit=2&continue=${first.metadata.continue}`);
  expect(second.metadata).toEqual({ resourceVersion: first.metadata.resourceVersion });
  expect(second.items.map((pod: Json) => pod.metadata.labels.app)).toEqual(["small"]);
});

test("a server that is killed while it deletes a large workload's pods deletes the rest at its next start", async () => {
  const folder = scratch();
  const server = await startServer("--data-dir", folder);
  await server.admin.call("POST", deployments, deployment("web", replicas));
  await expect.poll(() => podCount(server.admin), patience).toBe(replicas);
  await server.admin.call("DELETE", `${deployments}/web`);
  await server.kill();
  const { admin } = await startServer("--data-dir", folder);
  expect(await podCount(admin)).toBe(0);
});
