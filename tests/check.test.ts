// `berth check` on a whole cluster, and the policy that it shares with lint and what-if.
import { describe, expect, test } from "vitest";
import { brief, budget, deployment, folderOf } from "./check-objects.ts";
import { container, node, object } from "./objects.ts";

const check = (objects: object[], flags = "") => folderOf({ "app.json": objects }).ask(`check -f nodes.json -f app.json${flags}`);
const web = deployment("web", 3);
const blocked = [web, budget("web", { minAvailable: 3 })];

describe("what it finds", () => {
  test("a cluster with room and replicas is ready", () => {
    expect(check([web, budget("web", { maxUnavailable: 1 })])).toMatchObject({ status: 0, verdict: "yes", findings: [], undrainable: [] });
  });

  test("a budget that blocks every node is one finding, with lint's mend and its own line", () => {
    const answer = check(blocked);
    expect(brief(answer)).toEqual(["error drain-hangs PodDisruptionBudget default/web", "note failure-below-budget PodDisruptionBudget default/web"]);
    expect(answer.findings[0]).toMatchObject({ nodes: ["n-a", "n-b", "n-c"], also: ["budget-never-allows"], path: "spec.minAvailable", file: "app.json" });
    expect(answer.status).toBe(3);
  });

  test("Pending pods are one finding for their workload, with the selector that lint finds", () => {
    const answer = check([deployment("db", 2, { nodeSelector: { disk: "nvme" } })]);
    expect(brief(answer)).toEqual(["error pending Deployment default/db"]);
    expect(answer).toMatchObject({ pendingPods: 2, findings: [{ also: ["selector-matches-nothing"] }] });
  });

  test("one replica is a single point of failure: 50 s of silence, 300 s of toleration and 1 s to start", () => {
    const answer = check([deployment("lone", 1)]);
    expect(brief(answer)).toEqual(["warning single-point Deployment default/lone"]);
    expect(answer).toMatchObject({ status: 0, findings: [{ outageSeconds: 351 }] });
  });

  test("nodes that are too full for a drain are too full for a failure, which is one root cause", () => {
    const answer = check([deployment("big", 3, { containers: [container("main", "3")] })]);
    expect(brief(answer)).toEqual(["error drain-short Deployment default/big"]);
    expect(answer.findings[0]).toMatchObject({ cause: "no node has enough cpu", also: ["failure-short"] });
  });

  test("12 cpu hold 24 replicas of 500m at the peak, and not 25", () => {
    const autoscaler = (maxReplicas: number) =>
      object("autoscaling/v2", "HorizontalPodAutoscaler", "web", { spec: { scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" }, minReplicas: 3, maxReplicas } });
    expect(brief(check([web, autoscaler(24)]))).toEqual([]);
    expect(brief(check([web, autoscaler(25)]))).toEqual(["error peak-short Deployment default/web"]);
  });

  test("errors come before warnings, and Pending pods before drains", () => {
    const answer = check([deployment("lone", 1), ...blocked, deployment("huge", 1, { containers: [container("main", "9")] })]);
    expect(answer.findings.map(({ rule }) => rule)).toEqual(["pending", "drain-hangs", "single-point", "failure-below-budget"]);
  });

  test("the only zone is one finding, and not one for each workload", () => {
    const nodes = ["a", "b"].map((name) => node(name, { "topology.kubernetes.io/zone": "one" }));
    expect(brief(folderOf({ "all.json": [...nodes, web, deployment("api", 2)] }).ask("check -f all.json"))).toEqual(["warning single-zone the cluster"]);
  });

  test("manifests with no node are unknown", () => {
    expect(folderOf({ "app.json": [web] }).ask("check -f app.json")).toMatchObject({ status: 4, verdict: "unknown" });
  });

  test("-n and -l choose whom it answers for, and one that chooses nothing is an error", () => {
    const { run } = folderOf({ "app.json": [...blocked.map((each) => ({ ...each, metadata: { name: "web", namespace: "shop" } })), deployment("api", 3, {}, {}, { namespace: "other" })] });
    const statuses = ["-n shop", "-n other", "-l app=web", "-l app=api", "-A", "-n shopp"].map((flags) => run(`check -f nodes.json -f app.json ${flags}`).status);
    expect(statuses).toEqual([3, 0, 3, 0, 3, 1]);
  });
});

describe("-l", () => {
  const labelled = (name: string, cpu: string) => deployment(name, 3, { containers: [container("main", cpu)] }, {}, { labels: { team: "x" } });

  test.each(["check", "lint"])("takes in, for %s, the budget over a workload that it chooses", (command) => {
    expect(folderOf({ "app.json": [labelled("web", "1"), budget("web", { minAvailable: 3 })] }).run(`${command} -f nodes.json -f app.json -l team=x`).status).toBe(3);
  });

  test.each(["explain", "schedule"])("takes in, for %s, the pods of a workload that it chooses", (command) => {
    expect(folderOf({ "app.json": [labelled("web", "9")] }).run(`${command} -f nodes.json -f app.json -l team=x`).status).toBe(3);
  });
});

describe("--fail-on", () => {
  const lone = () => folderOf({ "app.json": [deployment("lone", 1)] });

  test.each([
    ["check", "error", 0],
    ["check", "warning", 3],
    ["check", "outage", 3],
    ["check", "outage>5m", 3],
    ["check", "outage>6m", 0],
    ["check", "error,outage>30s", 3],
    ["check", "outage>soon", 2],
    ["what-if survive", "error", 0],
    ["what-if survive", "outage>30s", 3],
    ["what-if fail n-a n-b", "outage>6m", 0],
  ])("%s --fail-on %s on a lone replica exits with %i", (command, policy, status) => {
    expect(lone().run(`${command} -f nodes.json -f app.json --fail-on ${policy}`).status).toBe(status);
  });

  test("an outage under any seed fails a what-if, whose verdict stays safe", () => {
    const { ask } = lone();
    for (const name of ["n-a", "n-b", "n-c"])
      expect(ask(`what-if fail ${name} -f nodes.json -f app.json --fail-on outage`)).toMatchObject({ status: 3, verdict: "safe", failsOn: [expect.stringContaining("5m51s")] });
  });

  test("a hang fails whatever else is asked for", () => {
    expect(folderOf({ "app.json": blocked }).run("what-if drain n-a -f nodes.json -f app.json --fail-on outage>1h").status).toBe(3);
  });

  test("lint fails on any finding, unless it is told otherwise", () => {
    const { run } = folderOf({ "app.json": [deployment("web", 2, { tolerations: [{ operator: "Exists" }] })] });
    expect(["", " --fail-on error"].map((flag) => run(`lint -f app.json${flag}`).status)).toEqual([3, 0]);
  });

  test.each(["check", "lint", "what-if drain n-a"])("no policy turns an unknown of %s into 0", (command) => {
    expect(folderOf({ "empty.yaml": "" }).run(`${command} -f nodes.json -f empty.yaml --fail-on error`).status).toBe(4);
  });
});

describe("accepting a finding", () => {
  const annotated = (reason: string) => [web, budget("web", { minAvailable: 3 }, { annotations: { "berth/accept-drain-hangs": reason } })];

  test("takes an annotation with a reason", () => {
    expect(check(annotated("moved by hand"))).toMatchObject({ status: 0, accepted: [{ rule: "drain-hangs", acceptedBecause: "moved by hand" }] });
    expect(check(annotated(" ")).status).toBe(3);
  });

  test("does not accept what follows from it, though a baseline has that too", () => {
    const crowded = deployment("big", 4, { containers: [container("main", "3")] }, {}, { annotations: { "berth/accept-pending": "one is spare" } });
    const { ask, run, write } = folderOf({ "app.json": [crowded, budget("big", { maxUnavailable: 1 })], "plain.json": [deployment("big", 4, { containers: [container("main", "3")] })] });
    expect(brief(ask("check -f nodes.json -f app.json"))).toContain("error drain-hangs PodDisruptionBudget default/big");
    write("known.yaml", run("check -f nodes.json -f plain.json -o baseline").stdout);
    expect(run("check -f nodes.json -f plain.json --baseline known.yaml").status).toBe(0);
  });

  test("takes the name of the lint rule that says the same", () => {
    expect(check([web, budget("web", { minAvailable: 3 }, { annotations: { "berth/accept-budget-never-allows": "known" } })]).status).toBe(0);
  });

  test("never makes a drain that hangs safe", () => {
    const objects = [web, budget("web", { minAvailable: 3 }, { annotations: { "berth/accept-hangs": "known" } })];
    expect(folderOf({ "app.json": objects }).run("what-if drain n-a -f nodes.json -f app.json").status).toBe(3);
  });

  test("a baseline accepts what was there, keeps its reasons, and lets nothing new through", () => {
    const { run, write } = folderOf({ "app.json": blocked, "more.json": [deployment("api", 3), budget("api", { maxUnavailable: 0 })] });
    const line = "check -f nodes.json -f app.json";
    write("known.yaml", run(`${line} -o baseline`).stdout.replace("reason: known", "reason: until May"));
    expect(run(`${line} --baseline known.yaml`).status).toBe(0);
    expect(run(`${line} --baseline known.yaml -o baseline`).stdout).toContain("until May");
    expect(run(`${line} --baseline known.yaml -f more.json`).status).toBe(3);
  });

  test.each([
    ["", "not a Baseline"],
    ["apiVersion: berth/v1\nkind: Baseline\naccepted:\n- {rule: a, object: b}\n", "known.yaml:4"],
  ])("the baseline %j is refused", (text, message) => {
    const { status, stderr } = folderOf({ "known.yaml": text }).run("check -f nodes.json --baseline known.yaml");
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  });
});
