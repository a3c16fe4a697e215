import { expect, test } from "vitest";
import { startServer } from "./server.ts";

const leases = "/apis/coordination.k8s.io/v1/namespaces/default/leases";

test("a watch resumes from a version, and ends when its time is up", async () => {
  const { admin } = await startServer();
  const first = await admin.call("POST", leases, { metadata: { name: "a" } });
  await admin.call("POST", leases, { metadata: { name: "b" } });
  const from = `resourceVersion=${first.body.metadata.resourceVersion}`;
  const seen = [];
  for await (const event of await admin.watch(`${leases}?watch=1&allowWatchBookmarks=1&timeoutSeconds=1&${from}`)) {
    seen.push([event.type, event.object.metadata.name]);
  }
  expect(seen).toEqual([
    ["ADDED", "b"],
    ["BOOKMARK", undefined],
  ]);
});

test("a watcher that does not read holds nothing up, and gets 410 once the log has left it behind", async () => {
  const { admin } = await startServer();
  const stalled = await admin.watch(`${leases}?watch=1`);
  await admin.call("POST", leases, { metadata: { name: "a" } });
  for (let count = 0; count < 45; count++) {
    const spec = { holderIdentity: `${count}`.padEnd(2 << 20) };
    expect(await admin.status("PUT", `${leases}/a`, { metadata: { name: "a" }, spec })).toBe(200);
  }
  let last;
  for await (last of stalled);
  expect(last).toMatchObject({ type: "ERROR", object: { code: 410, reason: "Expired" } });
});

test("a watch of one node's pods, or of one name, misses nothing of its own among the changes to others", async () => {
  const { admin } = await startServer();
  const pods = "/api/v1/namespaces/default/pods";
  const selectors = { "spec.nodeName=a": ["ADDED", "DELETED"], "spec.nodeName=": ["ADDED", "DELETED"], "metadata.name=db": ["ADDED", "MODIFIED"] };
  const watches = await Promise.all(Object.keys(selectors).map((selector) => admin.watch(`${pods}?watch=1&fieldSelector=${selector}`)));
  const spec = { schedulerName: "nobody", containers: [{ name: "main", image: "nginx" }] };
  await admin.call("POST", pods, { metadata: { name: "other" }, spec: { ...spec, nodeName: "b" } });
  await admin.call("POST", pods, { metadata: { name: "db" }, spec });
  await admin.call("POST", `${pods}/db/binding`, { metadata: { name: "db" }, target: { name: "a" } });
  await admin.call("DELETE", `${pods}/other?gracePeriodSeconds=0`);
  await admin.call("DELETE", `${pods}/db?gracePeriodSeconds=0`);
  for (const [index, types] of Object.values(selectors).entries()) {
    for (const type of types) {
      expect((await watches[index]?.next())?.value).toMatchObject({ type, object: { metadata: { name: "db" } } });
    }
  }
});

test("a body past the limit is refused", async () => {
  const { admin } = await startServer();
  expect(await admin.call("POST", leases, { metadata: { name: "x".repeat(3 << 20) } })).toEqual({
    status: 413,
    body: "Request entity too large: limit is 3145728\n",
  });
});
