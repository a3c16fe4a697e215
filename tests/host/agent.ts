import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { program } from "../paths.ts";
import { type Json, type Server, scratch } from "./server.ts";

/** Polls until the matcher passes. The limit only ends a hang. */
export const eventually = <T>(value: () => T | Promise<T>) => expect.poll(value, { timeout: 60_000, interval: 20 });

/** A stand-in for /proc, /sys and /etc, of a host with 8Gi of memory. */
export class Host {
  readonly root = scratch();

  constructor() {
    this.useMemory(1024);
    this.write("proc/loadavg", "0.00 0.00 0.00 1/100 4242\n");
    this.write("proc/sys/kernel/pid_max", "1000\n");
    this.write("proc/sys/kernel/threads-max", "5000\n");
    this.write("proc/sys/kernel/random/boot_id", `${this.root}\n`);
    this.write("etc/os-release", 'NAME=Test\nPRETTY_NAME="Test Linux 1"\n');
    for (const resource of ["memory", "io", "cpu"]) this.stall(resource, 0);
  }

  /** In one step, as the kernel's files change. Returns the whole path. */
  write(path: string, text: string): string {
    const file = join(this.root, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.new`, text);
    renameSync(`${file}.new`, file);
    return file;
  }

  /** Besides this, 512Mi is active page cache and 1Gi is inactive. */
  useMemory(mebibytes: number): void {
    const fields = { MemTotal: 8192, MemAvailable: 8192 - mebibytes, Buffers: 0, Cached: 1536, SwapCached: 0, "Inactive(file)": 1024, AnonPages: mebibytes };
    const lines = Object.entries(fields).map(([name, amount]) => `${name}:  ${amount * 1024} kB\n`);
    this.write("proc/meminfo", lines.join(""));
  }

  stall(resource: string, seconds: number): void {
    this.write(`proc/pressure/${resource}`, `some avg10=0.00 avg60=0.00 avg300=0.00 total=${seconds * 1e6}\n`);
  }

  /** Writes the settings file. The real disk is left unjudged, and a condition clears at once. */
  configure(fields: Json = {}): string {
    const usual = {
      apiVersion: "berth/v1",
      kind: "AgentConfiguration",
      hostnameOverride: "h1",
      hostRoot: this.root,
      rootDir: this.root,
      evictionHard: { "memory.available": "100Mi" },
      evictionPressureTransitionPeriod: "0s",
    };
    return this.write("agent.json", JSON.stringify({ ...usual, ...fields }, null, 1));
  }
}

/** Runs `berth agent` to its end. */
export const runAgent = (...flags: string[]) => spawnSync(program, ["agent", ...flags], { encoding: "utf8" });

export interface Agent {
  process: ChildProcess;
  /** All that it has logged. */
  log(): string;
  /** From the address that it has logged. */
  metrics(): Promise<string>;
  /** Its exit status. */
  exited: Promise<number | null>;
  stop(signal: NodeJS.Signals): Promise<number | null>;
}

/** Starts `berth agent`, until the test ends. */
export function startAgent(...flags: string[]): Agent {
  const child = spawn(program, ["agent", ...flags]);
  let log = "";
  child.stderr.on("data", (bytes) => (log += bytes));
  const exited = once(child, "close").then(([status]) => status);
  const stop = (signal: NodeJS.Signals) => (child.kill(signal), exited);
  onTestFinished(async () => void (await stop("SIGKILL")));
  const metrics = async () => (await fetch(/http:\S+/.exec(log)?.[0] ?? "")).text();
  return { process: child, log: () => log, metrics, exited, stop };
}

/** A kubeconfig with a new token for this host. */
export async function hostKubeconfig(server: Server, name = "h1"): Promise<string> {
  const file = join(scratch(), "kubeconfig");
  const { status, body } = await server.admin.call("POST", `/berth/hosts/${name}`);
  expect(status, body.message).toBe(201);
  writeFileSync(file, JSON.stringify(body));
  return file;
}

/** Reads one Node as the administrator. */
export function nodeOf(server: Server, name = "h1") {
  const path = `/api/v1/nodes/${name}`;
  const json = () => server.admin.get(path);
  return {
    path,
    json,
    taints: async () => ((await json()).spec?.taints ?? []).map((taint: Json) => `${taint.key}:${taint.effect}`).sort(),
    condition: async (type: string) => (await json()).status?.conditions?.find((each: Json) => each.type === type) ?? {},
  };
}
