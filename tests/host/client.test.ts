// The API client, through the commands that take --kubeconfig.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { berth, certificate, mockApi, nodeList, send } from "./mock-api.ts";
import { type Json, nodesFile, scratch, startServer } from "./server.ts";

const apiVersion = "client.authentication.k8s.io/v1";
const plugin = (script: string, more = {}) => ({ exec: { apiVersion, command: "sh", args: ["-c", script], ...more } });
const namesIn = (list: string) => JSON.parse(list).items.map((item: Json) => item.metadata.name);

async function complaint(flags: string[]) {
  const { status, stdout, stderr } = await berth("snapshot", ...flags);
  expect([status, stdout]).toEqual([1, ""]);
  return stderr;
}

test("a token, a token file and another context each reach the server, in GET requests alone", async () => {
  const api = await mockApi();
  writeFileSync(join(api.folder, "token"), "from-file\r\n");
  expect((await berth("snapshot", ...api.kubeconfig({ token: "written" }))).status).toBe(0);
  await berth("schedule", ...api.kubeconfig({ tokenFile: "token" }));
  await berth("snapshot", ...api.kubeconfig(), "--context", "other");
  expect(api.tokens()).toEqual(["Bearer written", "Bearer from-file", "Bearer other"]);
  expect(new Set(api.requests.map((request) => request.method))).toEqual(new Set(["GET"]));
  const sensitive = api.requests.map((request) => request.url ?? "").filter((url) => /secret|configmap/.test(url));
  expect(new Set(sensitive)).toEqual(new Set(["/api/v1/namespaces/kube-system/configmaps/cluster-autoscaler-status"]));
});

test("a client certificate comes from files, from the kubeconfig or from a plugin", async () => {
  const folder = scratch();
  const { cert, key } = certificate(folder, "me");
  const api = await mockApi(undefined, { ca: cert, requestCert: true });
  const status = { clientCertificateData: `${cert}`, clientKeyData: `${key}` };
  for (const user of [
    { "client-certificate": join(folder, "me.crt"), "client-key": join(folder, "me.key") },
    { "client-certificate-data": cert.toString("base64"), "client-key-data": key.toString("base64") },
    plugin('printf %s "$ANSWER"', { env: [{ name: "ANSWER", value: JSON.stringify({ status }) }] }),
  ]) {
    expect(await berth("snapshot", ...api.kubeconfig(user))).toMatchObject({ status: 0, stderr: "" });
  }
  expect(await complaint(api.kubeconfig())).toContain(`cannot reach ${api.address}`);
});

test("a plugin runs once, and is told about the cluster", async () => {
  const api = await mockApi();
  const log = join(api.folder, "log");
  const script = `echo "$KUBERNETES_EXEC_INFO" >> ${log}; echo '{"status": {"token": "minted"}}'`;
  await berth("snapshot", ...api.kubeconfig(plugin(script, { provideClusterInfo: true })));
  expect(api.tokens()).toEqual(["Bearer minted"]);
  expect(JSON.parse(readFileSync(log, "utf8"))).toMatchObject({ apiVersion, spec: { cluster: { server: api.address } } });
});

test.each([
  [plugin("exit 7"), "the credential plugin sh failed with exit status 7"],
  [plugin("echo '{s3cret'"), "did not print JSON"],
  [plugin("echo {}"), "printed neither status.token"],
  [{ exec: { apiVersion, command: "./absent", installHint: "Install it first" } }, "Install it first"],
  [{ tokenFile: "absent" }, "absent: No such file"],
  [{ token: "s3cret\r\nX-Other: 1" }, "the token holds a line break"],
  [{ "client-key-data": "???" }, "client-key-data: this is not base64"],
  [{ "auth-provider": { name: "gcp" } }, "auth-provider: Berth does not support this"],
])("unusable credentials are named, and nothing is sent: %j", async (user, cause) => {
  const api = await mockApi();
  const said = await complaint(api.kubeconfig(user));
  expect(said).toContain(cause);
  expect(said).not.toContain("s3cret");
  expect(api.requests).toEqual([]);
});

test("the server's certificate has to be trusted, and to hold its name", async () => {
  const folder = scratch();
  const api = await mockApi(undefined, certificate(folder, "named", "DNS:api.test"));
  const trusted = { "certificate-authority": join(folder, "named.crt") };
  expect(await complaint(api.kubeconfig({}, { "tls-server-name": "api.test" }))).toContain("is not trusted");
  expect(await complaint(api.kubeconfig({}, trusted))).toContain("IP address mismatch");
  expect(await complaint(api.kubeconfig({}, { ...trusted, "tls-server-name": "other.test" }))).toContain("mismatch");
  expect(api.requests).toEqual([]);
  for (const settings of [{ ...trusted, "tls-server-name": "api.test" }, { "insecure-skip-tls-verify": true }]) {
    expect((await berth("snapshot", ...api.kubeconfig({}, settings))).status).toBe(0);
  }
});

test("a list is read page by page, behind a path prefix, and after a pause that the server asks for", async () => {
  let hasRefused = false;
  const api = await mockApi((url, response) => {
    if (url.pathname !== "/gateway/api/v1/nodes") return;
    if (url.searchParams.get("continue") !== "a+b/c=") return send(response, 200, nodeList(["n1"], { continue: "a+b/c=" }));
    if (hasRefused) return send(response, 200, nodeList(["n2"]));
    hasRefused = true;
    return send(response.setHeader("Retry-After", "1"), 429, { message: "slow down" });
  });
  const { stdout } = await berth("snapshot", ...api.kubeconfig({}, { server: `${api.address}/gateway/` }));
  expect(namesIn(stdout)).toEqual(["n1", "n2"]);
});

test("a forbidden kind is a gap, and any other failure is an error", async () => {
  let status = 403;
  const api = await mockApi((url, response) => url.pathname.endsWith("budgets") && send(response, status, { message: "no\x1b[2J" }));
  const note = "This user is forbidden to list poddisruptionbudgets.policy across the cluster.";
  expect(JSON.parse((await berth("schedule", ...api.kubeconfig(), "-o", "json")).stdout).gaps).toContainEqual(expect.objectContaining({ missing: note }));
  expect((await berth("snapshot", ...api.kubeconfig())).stderr).toContain(note);
  status = 500;
  expect(await complaint(api.kubeconfig())).toMatch(/poddisruptionbudgets: no\\.*\(HTTP 500\)/);
});

test("a cluster and a context have to be named", async () => {
  const api = await mockApi();
  expect((await berth("shell", "--context", "main")).status).toBe(2);
  expect(await complaint([...api.kubeconfig(), "--context", "third"])).toContain("the file has main, other");
});

test("files go on top of a live cluster, which stays as it was", async () => {
  const { kubeconfig, admin } = await startServer("-f", nodesFile("n1"));
  const file = join(scratch(), "pod.yaml");
  writeFileSync(file, "{apiVersion: v1, kind: Pod, metadata: {name: new}, spec: {containers: [{name: a, image: b}]}}");
  const { status, stdout } = await berth("schedule", "--kubeconfig", kubeconfig, "-f", file);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/default\/new +n1/)]);
  expect((await admin.get("/api/v1/pods")).items).toEqual([]);
});
