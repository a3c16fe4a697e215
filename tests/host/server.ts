import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { Agent, request } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { program } from "../paths.ts";

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests reach into any API object
export type Json = any;

/** A folder that goes when the test ends. */
export function scratch(): string {
  const folder = mkdtempSync(join(tmpdir(), "berth-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A manifest of simulated nodes, for `-f`. */
export function nodesFile(...names: string[]): string {
  const size = { cpu: "4", memory: "8Gi", pods: "110" };
  const status = { capacity: size, allocatable: size };
  const items = names.map((name) => ({ apiVersion: "v1", kind: "Node", metadata: { name }, status }));
  const file = join(scratch(), "nodes.json");
  writeFileSync(file, JSON.stringify({ apiVersion: "v1", kind: "List", items }));
  return file;
}

/** Calls the API with one token, and verifies the server's certificate. */
export class Client {
  private readonly agent: Agent;

  constructor(
    readonly url: string,
    readonly authority: Buffer,
    readonly token?: string,
  ) {
    this.agent = new Agent({ ca: authority, keepAlive: true });
  }

  as(token?: string): Client {
    return new Client(this.url, this.authority, token);
  }

  /** A client with a new token for this host. */
  async join(host: string): Promise<Client> {
    return this.as((await this.call("POST", `/berth/hosts/${host}`)).body.users[0].user.token);
  }

  open(method: string, path: string, body?: Json): Promise<IncomingMessage> {
    const headers = {
      "content-type": method === "PATCH" ? "application/merge-patch+json" : "application/json",
      ...(this.token && { authorization: `Bearer ${this.token}` }),
    };
    return new Promise((resolve, reject) => {
      request(this.url + path, { method, headers, agent: this.agent }, resolve)
        .on("error", reject)
        .end(body && JSON.stringify(body));
    });
  }

  async call(method: string, path: string, body?: Json): Promise<{ status?: number; body: Json }> {
    const response = await this.open(method, path, body);
    const content = await text(response);
    const isJson = response.headers["content-type"] === "application/json";
    return { status: response.statusCode, body: isJson ? JSON.parse(content) : content };
  }

  async status(method: string, path: string, body?: Json): Promise<number | undefined> {
    return (await this.call(method, path, body)).status;
  }

  async get(path: string): Promise<Json> {
    return (await this.call("GET", path)).body;
  }

  /** Resolves once the watch is open. */
  async watch(path: string): Promise<AsyncGenerator<Json>> {
    const response = await this.open("GET", path);
    return (async function* () {
      try {
        for await (const line of createInterface({ input: response })) yield JSON.parse(line);
      } finally {
        response.destroy();
      }
    })();
  }
}

export interface Server {
  process: ChildProcess;
  kubeconfig: string;
  admin: Client;
  /** With SIGKILL. */
  kill(): Promise<void>;
}

/** Starts `berth serve` on a free loopback port, until the test ends. Rejects with what it said if it exits. */
export async function startServer(...flags: string[]): Promise<Server> {
  const kubeconfig = join(scratch(), "kubeconfig");
  if (!flags.includes("--listen")) flags.push("--listen", "127.0.0.1:0");
  const child = spawn(program, ["serve", "--write-kubeconfig", kubeconfig, ...flags]);
  const exited = once(child, "exit");
  const complaints = text(child.stderr);
  const kill = async () => {
    child.kill("SIGKILL");
    await exited;
  };
  onTestFinished(kill);
  const serving = await Promise.race([once(child.stdout, "data"), exited.then(() => undefined)]);
  if (!serving) throw new Error(await complaints);

  const config = readFileSync(kubeconfig, "utf8");
  const field = (name: string) => new RegExp(` ${name}: "?([^\\s"]+)`).exec(config)?.[1] ?? "";
  const authority = Buffer.from(field("certificate-authority-data"), "base64");
  return { process: child, kubeconfig, admin: new Client(field("server"), authority, field("token")), kill };
}
