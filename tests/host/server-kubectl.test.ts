import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { toolPath } from "../tools.ts";
import { nodesFile, scratch, startServer } from "./server.ts";

const kubectlProgram = toolPath("kubectl");

/** Real kubectl against a new server with two nodes. A call gives all that it printed. */
async function cluster(skip: (condition: boolean, note: string) => void) {
  skip(!kubectlProgram, "kubectl 1.34 was not found: put it or micromamba on PATH, or set BERTH_KUBECTL");
  const { kubeconfig } = await startServer("-f", nodesFile("n1", "n2"));
  const flags = [`--kubeconfig=${kubeconfig}`, `--cache-dir=${scratch()}`];
  return (words: string, input?: string) => {
    const run = spawnSync(kubectlProgram, [...flags, ...words.split(" ")], { input, encoding: "utf8" });
    return run.stdout + run.stderr;
  };
}

const pod = (spec: string) => `apiVersion: v1\nkind: Pod\nmetadata: {name: db}\nspec: {${spec}}`;
const container = "containers: [{name: main, image: postgres}]";

test("kubectl creates, scales, describes and drains", async ({ skip }) => {
  const kubectl = await cluster(skip);
  expect(kubectl("create deployment web --image=nginx --replicas=2")).toBe("deployment.apps/web created\n");
  expect(kubectl("scale deployment web --replicas=4")).toBe("deployment.apps/web scaled\n");
  expect(kubectl("rollout status deployment/web")).toContain("successfully rolled out");
  expect(kubectl("get all")).toMatch(/deployment.apps\/web +4\/4 +4 +4 /);
  expect(kubectl("get pods -o wide --chunk-size=3").match(/1\/1 +Running .* n[12] /g)).toHaveLength(4);
  expect(kubectl("describe node n1")).toMatch(/Non-terminated Pods: +\(2 in total\)/);

  kubectl("create poddisruptionbudget web --selector=app=web --min-available=4");
  expect(kubectl("drain n1 --timeout=1s")).toContain("would violate the pod's disruption budget");
  kubectl("delete pdb web");
  expect(kubectl("drain n1 --grace-period=1")).toContain("node/n1 drained");
  expect(kubectl("get nodes")).toMatch(/n1 +Ready,SchedulingDisabled/);
});

test("kubectl applies, validates, explains and waits", async ({ skip }) => {
  const kubectl = await cluster(skip);
  expect(kubectl("apply -f -", pod(`nodename: n1, ${container}`))).toContain('unknown field "spec.nodename"');
  expect(kubectl("apply -f -", pod("containers: [{name: main}]"))).toBe(
    'The Pod "db" is invalid: spec.containers[0].image: Required value\n',
  );
  expect(kubectl("apply --dry-run=server -f -", pod(container))).toBe("pod/db created (server dry run)\n");
  expect(kubectl("get pod db")).toBe('Error from server (NotFound): pods "db" not found\n');
  expect(kubectl("apply -f -", pod(container))).toBe("pod/db created\n");
  expect(kubectl("apply -f -", pod(container))).toBe("pod/db unchanged\n");
  expect(kubectl("wait --for=condition=Ready pod/db")).toBe("pod/db condition met\n");
  expect(kubectl("label pod db tier=back --resource-version=1")).toContain("the object has been modified");
  expect(kubectl("auth can-i delete pods")).toBe("yes\n");
  expect(kubectl("explain pod.spec.nodeName")).toContain("FIELD: nodeName <string>");
});

test("one kubectl command makes a host's kubeconfig, and one revokes it", async ({ skip }) => {
  const kubectl = await cluster(skip);
  const file = join(scratch(), "host.kubeconfig");
  writeFileSync(file, kubectl("create --raw /berth/hosts/a -f /dev/null"));
  const asHost = (words: string) => kubectl(`--kubeconfig=${file} ${words}`);
  expect(asHost("get node a")).toContain('nodes "a" not found');
  expect(asHost("get node n1")).toContain("Forbidden");
  kubectl("delete --raw /berth/hosts/a");
  expect(asHost("get node a")).toContain("You must be logged in");
});

test("kubectl is told what is not supported", async ({ skip }) => {
  const kubectl = await cluster(skip);
  expect(kubectl("apply --server-side -f -", pod(container))).toContain("Berth does not support server-side apply");
  kubectl("run db --image=postgres");
  kubectl("wait --for=condition=Ready pod/db");
  for (const words of ["logs db", "exec db -- ls", "port-forward db :80"]) {
    expect(kubectl(words), words).toContain("Berth places pods, but runs no containers");
  }
  expect(kubectl("delete pod db --as=guest")).toContain("Berth does not support impersonation");
  expect(kubectl("get --raw /api/v1/pods?resourceVersion=new")).toContain('resourceVersion: Invalid value: "new"');
});

test("kubectl stores any kind, and an object goes with its owner", async ({ skip }) => {
  const kubectl = await cluster(skip);
  const names = "names: {kind: Mouse, plural: mice}";
  const versions = "versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]";
  const definition = `apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: mice.example.com}\nspec: {group: example.com, scope: Namespaced, ${names}, ${versions}}`;
  const mouse = (tail: string) => `apiVersion: example.com/v1\nkind: Mouse\nmetadata: {name: first}\nspec: {tail: ${tail}}`;

  expect(kubectl("create configmap settings --from-literal=mode=fast")).toBe("configmap/settings created\n");
  expect(kubectl("create secret generic db --from-literal=password=hunter2")).toBe("secret/db created\n");
  expect(kubectl("get secret db -o jsonpath={.data.password}")).toBe(btoa("hunter2"));
  expect(kubectl("create serviceaccount robot")).toBe("serviceaccount/robot created\n");
  expect(kubectl("create role reader --verb=get --resource=pods")).toContain("reader created");
  expect(kubectl("create rolebinding reader --role=reader --serviceaccount=default:robot")).toContain("reader created");
  expect(kubectl("apply -f -", definition)).toContain("mice.example.com created");
  expect(kubectl("wait --for=condition=Established crd/mice.example.com")).toContain("condition met");
  expect(kubectl("apply -f -", mouse("long"))).toBe("mouse.example.com/first created\n");
  expect(kubectl("apply -f -", mouse("short"))).toBe("mouse.example.com/first configured\n");
  expect(kubectl("get mice -o jsonpath={.items[*].spec.tail}")).toBe("short");

  const uid = kubectl("get mouse first -o jsonpath={.metadata.uid}");
  const ownerReferences = [{ apiVersion: "example.com/v1", kind: "Mouse", name: "first", uid }];
  expect(kubectl(`patch cm settings -p ${JSON.stringify({ metadata: { ownerReferences } })}`)).toBe("configmap/settings patched\n");
  kubectl("delete mouse first");
  expect(kubectl("get cm")).toBe("No resources found in default namespace.\n");
});
