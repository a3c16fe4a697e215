// Usage: node tests/bench/serve.js [BERTH] [HOSTS] [SECONDS]
// Measures `berth serve`: its start, its memory, and heartbeats from many hosts that also watch.
import { Buffer } from "node:buffer";
import { spawn } from "node:child_process";
import console from "node:console";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { Agent, request } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { performance } from "node:perf_hooks";
import process from "node:process";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { createSecureContext } from "node:tls";

const [program = "build/native/berth", hostCount = "1000", seconds = "20"] = process.argv.slice(2);
const leases = "/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases";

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

/** Runs `use` on a new server. `ready` is the time from its launch to its first answer over TLS. */
async function withServer(onDisk, use) {
  const folder = mkdtempSync(join(tmpdir(), "berth-bench-"));
  const kubeconfig = join(folder, "kubeconfig");
  const flags = ["--listen", "127.0.0.1:0", "--write-kubeconfig", kubeconfig];
  if (onDisk) flags.push("--data-dir", folder);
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

/** Each host beats once a period, at its own moment. Returns every latency. */
async function beat(heartbeats, period) {
  const start = performance.now();
  const latencies = [];
  const keepBeating = async (heartbeat, index) => {
    for (let due = (period * index) / heartbeats.length; due < seconds * 1000; due += period) {
      await sleep(start + due - performance.now());
      const sent = performance.now();
      await heartbeat();
      latencies.push(performance.now() - sent);
    }
  };
  await Promise.all(heartbeats.map(keepBeating));
  return latencies;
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
    const heartbeats = [];
    for (let index = 0; index < hostCount; index++) heartbeats.push(await joinHost(admin, `host-${index}`));
    for (const period of [10_000, 1000]) {
      const latencies = await beat(heartbeats, period);
      const [p50, p99, most] = [0.5, 0.99, 1].map((share) => percentile(latencies, share).toFixed(1));
      console.log(`  ${hostCount} hosts, a beat each ${period / 1000} s: p99 ${p99} ms (goal: under 20), p50 ${p50}, most ${most}`);
    }
    console.log(`  ${residentMegabytes(pid).toFixed(0)} MB resident`);
  });
}
