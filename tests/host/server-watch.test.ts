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

test("a body past the limit is refused", async () => {
  const { admin } = await startServer();
  expect(await admin.call("POST", leases, { metadata: { name: "x".repeat(3 << 20) } })).toEqual({
    status: 413,
    body: "Request entity too large: limit is 3145728\n",
  });
});
