// The real helm against `berth serve`.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { toolPath } from "../tools.ts";
import { type Json, nodesFile, scratch, startServer } from "./server.ts";

const helmProgram = toolPath("helm");

/** A new server, and the chart `web` that `helm create` makes. A call of `helm` gives all that it printed. */
async function lab() {
  const { kubeconfig, admin } = await startServer("-f", nodesFile("n1", "n2"));
  const home = scratch();
  const options = { cwd: home, env: { HOME: home, KUBECONFIG: kubeconfig } };
  const helm = (words: string) =>
    new Promise<string>((resolve) => {
      execFile(helmProgram, words.split(" "), options, (_error, stdout, stderr) => resolve(stdout + stderr));
    });
  await helm("create web");
  const addTemplate = (name: string, object: Json) => writeFileSync(join(home, "web/templates", name), JSON.stringify(object));
  const items = async (path: string): Promise<Json[]> => (await admin.get(path)).items;
  return { helm, admin, addTemplate, items };
}

const briefTask = { restartPolicy: "Never", containers: [{ name: "main", image: "busybox", command: ["sleep", "1"] }] };
const hook = (name: string, when: string, more = {}) => ({ name, annotations: { "helm.sh/hook": when, ...more } });

describe.skipIf(!helmProgram)("helm", () => {
  test("installs, upgrades, rolls back and uninstalls a chart, and waits for each", async () => {
    const { helm, admin, items } = await lab();
    const flags = "--namespace shop --wait";
    const state = async () => {
      const { spec, status } = await admin.get("/apis/apps/v1/namespaces/shop/deployments/a-web");
      return [spec.template.spec.containers[0].image, status.updatedReplicas, status.readyReplicas];
    };

    const install = `install a web ${flags} --create-namespace --server-side=false`;
    expect(await helm(`${install} --set image.tag=1`)).toContain("STATUS: deployed");
    expect(await state()).toEqual(["nginx:1", 1, 1]);

    // A release remembers how it was applied.
    expect(await helm(`upgrade a web ${flags} --set image.tag=2,replicaCount=3,ingress.enabled=true`)).toContain("REVISION: 2");
    expect(await state()).toEqual(["nginx:2", 3, 3]);
    expect(await items("/apis/networking.k8s.io/v1/ingresses")).toHaveLength(1);

    expect(await helm(`rollback a 1 ${flags}`)).toContain("Rollback was a success");
    expect(await state()).toEqual(["nginx:1", 1, 1]);
    expect(await items("/apis/networking.k8s.io/v1/ingresses")).toEqual([]);
    const history = JSON.parse(await helm("history a --namespace shop --output json"));
    expect(history.map((revision: Json) => revision.status)).toEqual(["superseded", "superseded", "deployed"]);

    expect(await helm(`uninstall a ${flags}`)).toBe('release "a" uninstalled\n');
    for (const plural of ["services", "secrets", "pods"]) {
      await expect.poll(() => items(`/api/v1/namespaces/shop/${plural}`), { timeout: 60_000 }).toEqual([]);
    }
  });

  test("runs hooks that are pods and Jobs, even a Job that is to go as soon as it has finished", async () => {
    const { helm, addTemplate, items } = await lab();
    addTemplate("check.yaml", { apiVersion: "v1", kind: "Pod", metadata: hook("check", "pre-install"), spec: briefTask });
    const spec = { ttlSecondsAfterFinished: 0, template: { spec: briefTask } };
    addTemplate("migrate.yaml", { apiVersion: "batch/v1", kind: "Job", metadata: hook("migrate", "post-install"), spec });
    expect(await helm("install a web --server-side=false")).toContain("STATUS: deployed");
    const [check] = await items("/api/v1/pods?fieldSelector=metadata.name=check");
    expect(check.status.phase).toBe("Succeeded");
    expect(check.metadata.annotations["berth/exit-code"]).toBe("0");
    await expect.poll(() => items("/apis/batch/v1/jobs"), { timeout: 60_000 }).toEqual([]);
  });

  test("stops at a hook that fails", async () => {
    const { helm, addTemplate, items } = await lab();
    const metadata = hook("check", "pre-install", { "berth/exit-code": "1" });
    addTemplate("check.yaml", { apiVersion: "v1", kind: "Pod", metadata, spec: briefTask });
    expect(await helm("install a web --server-side=false")).toContain("failed pre-install");
    expect(await items("/apis/apps/v1/deployments")).toEqual([]);
  });

  test("is told which flag it needs, and that advice works", async () => {
    const { helm } = await lab();
    expect(await helm("install a web")).toContain("give helm --server-side=false, after `helm uninstall`");
    await helm("uninstall a");
    expect(await helm("install a web --server-side=false")).toContain("STATUS: deployed");
  });

  test("names a kind that is not served", async () => {
    const { helm, addTemplate } = await lab();
    addTemplate("mouse.yaml", { apiVersion: "example.com/v1", kind: "Mouse", metadata: { name: "first" } });
    expect(await helm("install a web --server-side=false")).toContain('no matches for kind "Mouse"');
  });
});
