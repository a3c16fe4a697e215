// What what-if and the search for a fix say where the answer rests on something that Berth does not model.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { program } from "./paths.ts";

const node = (name: string, labels = {}) => ({ apiVersion: "v1", kind: "Node", metadata: { name, labels }, status: { allocatable: { cpu: "4", pods: "9" } } });
const container = (name: string, cpu = "1") => ({ name, image: "a", resources: { requests: { cpu } } });
const pod = (name: string, spec = {}, metadata = {}) => ({ apiVersion: "v1", kind: "Pod", metadata: { name, ...metadata }, spec: { containers: [container("a")], ...spec } });
const workload = (spec = {}, kind = "Deployment") => ({
  apiVersion: "apps/v1",
  kind,
  metadata: { name: "web", uid: "web" },
  spec: { selector: { matchLabels: { app: "web" } }, template: { metadata: { labels: { app: "web" } }, spec: pod("", spec).spec } },
});
const ownedBy = (apiVersion: string, kind: string, name: string) => ({ ownerReferences: [{ apiVersion, kind, name, uid: name, controller: true }] });
const replica = (spec = {}) => pod("web-0", { nodeName: "a", ...spec }, { labels: { app: "web" }, ...ownedBy("apps/v1", "ReplicaSet", "web") });

function ask(line: string, ...objects: object[]) {
  const input = [node("a", { pool: "db" }), node("b"), ...objects].map((each) => JSON.stringify(each)).join("\n");
  const { stdout, stderr } = spawnSync(program, [...line.split(" "), "-f", "-", "-o", "json"], { input, encoding: "utf8" });
  expect(stderr).toBe("");
  const answer = JSON.parse(stdout);
  return { ...answer, notes: answer.notes.join("\n"), fixes: answer.fixes?.map((fix) => fix.description) };
}

test("an operator's pod is named in the verdict's own sentence", () => {
  const database = pod("pg-0", { nodeName: "a" }, ownedBy("db.example/v1", "Database", "pg"));
  expect(ask("what-if drain a", database).summary).toContain("whether default/pg-0 is replaced");
  expect(ask("what-if survive", database)).toMatchObject({ summary: expect.stringContaining("cannot tell"), points: [{ name: "node a" }] });
});

test("a replacement that waits for another scheduler is the action's doing, and the scheduler is named", () => {
  const spec = { schedulerName: "volcano" };
  const answer = ask("what-if drain a", workload(spec, "ReplicaSet"), replica(spec));
  expect(answer).toMatchObject({ alreadyPending: [], pending: [{ why: expect.stringContaining("volcano") }] });
  expect(answer.notes).toContain("does not model the scheduler");
});

test("survive names what was not running to begin with", () => {
  expect(ask("what-if survive", pod("huge", { containers: [container("a", "9")] })).notes).toMatch(/Pending to begin with.*default\/huge/);
  expect(ask("what-if survive", workload({ priorityClassName: "nonesuch" })).notes).toMatch(/Deployment default\/web are refused.*nonesuch/);
});

test("a pod that comes straight back to a drained node is named", () => {
  expect(ask("what-if drain a", workload({ nodeName: "a" })).notes).toContain("come to a cordoned node");
});

test("a dumped pod that states no grace period has the usual one, and so stays on a dead node", () => {
  const member = pod("web-0", { nodeName: "a" }, { uid: "web-0", labels: { app: "web" }, ...ownedBy("apps/v1", "StatefulSet", "web") });
  const tolerations = [{ key: "node.kubernetes.io/unreachable", operator: "Exists", effect: "NoExecute", tolerationSeconds: 300 }];
  const answer = ask("what-if fail a", { ...member, spec: { ...member.spec, tolerations } });
  expect(answer.short).toEqual([expect.objectContaining({ why: expect.stringContaining("web-0 stays Terminating") })]);
});

test("no fix takes a label from under a pod that needs it", () => {
  const wanting = pod("new", { nodeSelector: { pool: "web" } });
  const full = pod("full", { nodeName: "b", containers: [container("a", "4")] });
  expect(ask("explain new", wanting, full).fixes).toContain("label a pool=web");
  expect(ask("explain new", wanting, full, pod("db", { nodeName: "a", nodeSelector: { pool: "db" } })).fixes).toEqual(["drop pool=web from nodeSelector"]);
});

test("where no one container can give up enough, all are lowered in proportion", () => {
  const containers = [container("a", "5"), container("b", "5")];
  expect(ask("explain new", pod("new", { containers })).fixes).toEqual(["lower the cpu requests of a to 2 and of b to 2"]);
});
