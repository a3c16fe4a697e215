// The live view, against a stand-in for `berth sandbox --kubeconfig`.
import { expect, test } from "vitest";
import { full, startHost } from "./host.ts";
import { button, run, sees, violations } from "./reader.ts";

const host = await startHost();

const node = (name: string) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name },
  status: { allocatable: { cpu: "2", memory: "4Gi", pods: "110" } },
});
const pod = (name: string, cpu: string) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name },
  spec: { containers: [{ name: "main", image: "nginx", resources: { requests: { cpu } } }] },
});

/** Serves `items` to the token "secret", or else `trouble`. */
function feed(items: object[]) {
  const state = { items, trouble: "", statuses: [] as number[] };
  host.files.set("/live/cluster", ({ headers }, response) => {
    const tag = `"${state.items.length}"`;
    const isKnown = headers["if-none-match"] === tag;
    const status = headers.authorization !== "Bearer secret" ? 401 : state.trouble ? 503 : isKnown ? 304 : 200;
    state.statuses.push(status);
    response.writeHead(status, { ETag: tag });
    response.end(state.trouble || JSON.stringify({ apiVersion: "v1", kind: "List", items: state.items }));
  });
  return state;
}

test("it follows the cluster, explains its pods, changes nothing, and says when it is out of date", async () => {
  const cluster = feed([node("one"), pod("fits", "1"), pod("hungry", "3")]);
  const page = await host.open(full, { hash: "#live=secret" });
  const details = page.getByRole("group", { name: "Details" });

  await button(page, "Pod hungry, Pending").click();
  await sees(details, "0 of 1 node fit");
  await sees(details, "lower the cpu request of main to 2");
  expect(await button(details, /^lower/).count()).toBe(0);
  expect((await run(page, "what-if drain one")).output).toContain("Draining one");
  await run(page, "NODE=one");
  expect(await run(page, "kubectl cordon one")).toEqual({ output: expect.stringContaining("read-only"), status: 1 });
  await expect.poll(() => cluster.statuses, { timeout: 30_000 }).toContain(304);

  cluster.items.push(node("two"));
  await sees(details, "0 of 2 nodes fit");
  expect((await run(page, "kubectl get node $NODE -o name")).output).toBe("node/one\n");
  // Only the real scheduler places pods here.
  await button(page, "Pod fits, Pending").waitFor();
  await button(page, "Node one, Ready").click();
  await sees(details, "Requested by pods");
  expect(await button(page, "Cordon").count()).toBe(0);

  cluster.trouble = "<b>connection refused</b>";
  await sees(page, "<b>connection refused</b>");
  await sees(page, "Out of date");
  expect(await violations(page)).toEqual([]);
  cluster.trouble = "";
  await sees(page, /^\s*Live\s*$/);
});

test("a fork is the user's to change, survives a reload, and keeps the token out of links", async () => {
  feed([node("one"), pod("fits", "1")]);
  const page = await host.open(full, { hash: "#live=secret" });
  await button(page, "Pod fits, Pending").waitFor();

  await button(page, "Fork into a sandbox").click();
  await button(page, "Pod fits, Running").waitFor();
  expect((await run(page, "kubectl cordon one")).status).toBe(0);
  expect(page.url()).not.toContain("secret");
  await button(page, "Share").click();
  await sees(page, "The link would hold all of live cluster");

  await button(page, "Back to the live view").click();
  await button(page, "Node one, Ready").waitFor();
  await page.goto(page.url().split("#")[0]);
  await button(page, "Node one, Ready,SchedulingDisabled").waitFor();
});

test("a token that is refused says so, and the right one then works in the same tab", async () => {
  feed([node("one")]);
  const page = await host.open(full, { hash: "#live=stale" });
  await sees(page, "token was refused");

  await page.goto(page.url().replace("stale", "secret"));

  await button(page, "Node one, Ready").waitFor();
});
