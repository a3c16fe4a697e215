// Usage: node tests/bench/serve.js [BERTH] [HOSTS] [SECONDS]
// Measures `berth serve`: its start, its memory, and heartbeats from many hosts that also watch, first at rest and then
// while a Deployment scales.
import { Buffer } from "node:buffer";
import { spawn } from "node:child_process";
import console from "node:console";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { Agent, request } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { performance } from "node:perf_hooks";
import process from "node:process";
import { json, text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { createSecureContext } from "node:tls";

const [program = "build/native/berth", hostCount = "1000", seconds = "20"] = process.argv.slice(2);
const leases = "/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases";

const deployments = "/apis/apps/v1/namespaces/default/deployments";
const replicas = 20_000;

const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
const residentMegabytes = (pid) => (/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] * 1024) / 1e6;

/** One client, with connections of its own. */
function client(url, secureContext, token) {
  const agent = new Agent({ secureContext, keepAlive: true });
  const headers = { authorization: `Bearer ${token}` };
  const open = async (method, path, body) => {
    const sent = request(url + path, { method, agent, headers }).end(body && JSON.stringify(body));
    const [response] = await once(sent, "response");
    if (response.statusCode >= 400) throw new Error(`${method} ${path}: ${(await json(response)).message}`);
    return response;
  };
  const call = async (...parts) => json(await open(...parts));
  return { open, call, as: (other) => client(url, secureContext, other) };
}

/** A manifest of simulated nodes with room for the Deployment. */
function roomyNodes() {
  const size = { cpu: "64", memory: "256Gi", pods: "110" };
  const status = { capacity: size, allocatable: size };
  const node = (_, index) => ({ apiVersion: "v1", kind: "Node", metadata: { name: `node-${index}` }, status });
  return JSON.stringify({ apiVersion: "v1", kind: "List", items: Array.from({ length: replicas / 100 }, node) });
}

/** Runs `use` on a new server. `ready` is the time from its launch to its first answer over TLS. */
async function withServer(onDisk, use, manifest) {
  const folder = mkdtempSync(join(tmpdir(), "berth-bench-"));
  const kubeconfig = join(folder, "kubeconfig");
  const flags = ["--listen", "127.0.0.1:0", "--write-kubeconfig", kubeconfig];
  if (onDisk) flags.push("--data-dir", folder);
  if (manifest) {
    writeFileSync(join(folder, "start.json"), manifest);
    flags.push("-f", join(folder, "start.json"));
  }
  const launched = performance.now();
  const server = spawn(program, ["serve", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  try {
    await once(server.stdout, "data");
    const field = (name) => new RegExp(` ${name}: "?([^\\s"]+)`).exec(readFileSync(kubeconfig, "utf8"))[1];
    const trust = createSecureContext({ ca: Buffer.from(field("certificate-authority-data"), "base64") });
    const admin = client(field("server"), trust, field("token"));
    await admin.call("GET", "/api/v1/nodes");
    return await use({ admin, pid: server.pid, ready: performance.now() - launched });
  } finally {
    server.kill();
    await once(server, "exit");
    rmSync(folder, { recursive: true });
  }
}

/** A host that has registered, and watches its Node and its pods. Returns its heartbeat. */
async function joinHost(admin, name) {
  const host = admin.as((await admin.call("POST", `/berth/hosts/${name}`)).users[0].user.token);
  const status = { conditions: [{ type: "Ready", status: "True" }] };
  await host.call("POST", "/api/v1/nodes", { metadata: { name }, status });
  for (const watched of [`nodes?fieldSelector=metadata.name=${name}`, `pods?fieldSelector=spec.nodeName=${name}`]) {
    (await host.open("GET", `/api/v1/${watched}&watch=1`)).on("error", () => {}).resume();
  }
  let lease = await host.call("POST", leases, { metadata: { name }, spec: { holderIdentity: name } });
  return async () => {
    lease.spec.renewTime = new Date().toISOString().replace("Z", "000Z");
    lease = await host.call("PUT", `${leases}/${name}`, lease);
  };
}

async function joinHosts(admin) {
  const heartbeats = [];
  for (let index = 0; index < hostCount; index++) heartbeats.push(await joinHost(admin, `host-${index}`));
  return heartbeats;
}

/** Each host beats once a period, at its own moment, until `work` is done. Returns every latency. */
async function beat(heartbeats, period, work) {
  const start = performance.now();
  const latencies = [];
  let end = Infinity;
  const ended = work.finally(() => (end = performance.now()));
  const keepBeating = async (heartbeat, index) => {
    for (let due = start + (period * index) / heartbeats.length; due < end; due += period) {
      await Promise.race([sleep(due - performance.now(), undefined, { ref: false }), ended]);
      if (due >= end) return;
      const sent = performance.now();
      await heartbeat();
      latencies.push(performance.now() - sent);
    }
  };
  await Promise.all(heartbeats.map(keepBeating));
  return latencies;
}

function summary(latencies, goal) {
  const [p50, p99, most] = [0.5, 0.99, 1].map((share) => percentile(latencies, share).toFixed(1));
  return `p99 ${p99} ms (goal: under ${goal}), p50 ${p50}, most ${most}`;
}

/** Resolves, with the seconds that it took, once that many pods are ready and no others are left. */
async function scale(admin, count) {
  const start = performance.now();
  await admin.call("PUT", `${deployments}/web/scale`, { metadata: { name: "web" }, spec: { replicas: count } });
  for (;;) {
    await sleep(100);
    const { status } = await admin.call("GET", `${deployments}/web`);
    const isReady = (status.readyReplicas ?? 0) === count;
    if (isReady && (await podCount(admin)) === count) return (performance.now() - start) / 1000;
  }
}

const podCount = async (admin) => Number(/objects\{kind="Pod"\} (\d+)/.exec(await text(await admin.open("GET", "/metrics")))[1]);

async function beatWhileScaling({ admin }) {
  const labels = { app: "web" };
  const template = { metadata: { labels }, spec: { containers: [{ name: "main", image: "nginx" }] } };
  const spec = { replicas: 0, selector: { matchLabels: labels }, template };
  await admin.call("POST", deployments, { metadata: { name: "web" }, spec });
  const heartbeats = await joinHosts(admin);
  for (const count of [replicas, 0]) {
    const scaled = scale(admin, count);
    const latencies = await beat(heartbeats, 1000, scaled);
    const took = (await scaled).toFixed(1);
    console.log(`  the same, for the ${took} s of a scale to ${count}: ${summary(latencies, 100)}`);
  }
}

for (const onDisk of [false, true]) {
  console.log(onDisk ? "With --data-dir" : "In memory");
  const starts = [];
  for (let run = 0; run < 10; run++) {
    starts.push(await withServer(onDisk, ({ pid, ready }) => ({ ready, resident: residentMegabytes(pid) })));
  }
  const median = (key) => percentile(starts.map((start) => start[key]), 0.5).toFixed(1);
  console.log(`  empty, ready in: ${median("ready")} ms (goal: 100; median of 10)`);
  console.log(`  empty, resident: ${median("resident")} MB (goal: under 25; median of 10)`);

  await withServer(onDisk, async ({ admin, pid }) => {
    const heartbeats = await joinHosts(admin);
    for (const period of [10_000, 1000]) {
      const latencies = await beat(heartbeats, period, sleep(seconds * 1000));
      console.log(`  ${hostCount} hosts, a beat each ${period / 1000} s: ${summary(latencies, 20)}`);
    }
    console.log(`  ${residentMegabytes(pid).toFixed(0)} MB resident`);
  });
  await withServer(onDisk, beatWhileScaling, roomyNodes());
}
