// The API client on networks and with kubeconfigs that kubectl copes with. Where kubectl is at hand, it is asked too.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer as createHttpServer, type ServerResponse } from "node:http";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { program } from "../paths.ts";
import { toolPath } from "../tools.ts";
import { eventually, Host, startAgent } from "./agent.ts";
import { certificate, mockApi, nodeList, send } from "./mock-api.ts";
import { type Json, scratch } from "./server.ts";

const kubectl = toolPath("kubectl");
const nodes = "/api/v1/nodes";
const apiVersion = "client.authentication.k8s.io/v1";

/** Gives the names of the nodes that it read, or else its complaint. */
type Reader = (kubeconfig: string, environment?: Record<string, string>) => Promise<string[] | string>;

const namesFrom = (file: string, words: string[], environment: Record<string, string>) =>
  new Promise<string[] | string>((resolve) => {
    const env = { PATH: process.env.PATH, HOME: scratch(), ...environment };
    execFile(file, words, { env, maxBuffer: 1e8 }, (error, stdout, stderr) =>
      resolve(error ? stderr : JSON.parse(stdout).items.map((item: Json) => item.metadata.name)),
    );
  });
const byBerth: Reader = (kubeconfig, environment = {}) => namesFrom(program, ["snapshot", "--kubeconfig", kubeconfig], environment);
const byKubectl: Reader = (KUBECONFIG, environment) => namesFrom(kubectl, ["get", "nodes", "-o", "json"], { KUBECONFIG, ...environment });
const readers = [{ name: "Berth", read: byBerth }, ...(kubectl ? [{ name: "kubectl", read: byKubectl }] : [])];

/** What kubectl reads before it lists. */
const discovery: Record<string, Json> = {
  "/api": { kind: "APIVersions", versions: ["v1"] },
  "/apis": { kind: "APIGroupList", apiVersion: "v1", groups: [] },
  "/api/v1": { kind: "APIResourceList", groupVersion: "v1", resources: [{ name: "nodes", kind: "Node", verbs: ["list"] }] },
};
const sendNode = (response: ServerResponse) => send(response, 200, nodeList(["n1"]));

/** A server on which `answer` lists the nodes. It is told how many times they were asked for before. */
async function nodesApi(answer: (response: ServerResponse, earlier: number, url: URL) => unknown = sendNode, tls = {}) {
  let count = 0;
  const api = await mockApi((url, response) => {
    response.setHeader("Content-Type", "application/json");
    if (url.pathname in discovery) return send(response, 200, discovery[url.pathname]);
    if (!url.pathname.endsWith(nodes)) return false;
    answer(response, count++, url);
    return true;
  }, tls);
  return { ...api, file: (user: Json = {}, cluster: Json = {}) => api.kubeconfig({ token: "secret", ...user }, cluster)[1] ?? "" };
}

async function listening(server: Server): Promise<string> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Whatever a proxy here is asked for, it connects to the mock. */
function relay(socket: Socket, address: string) {
  const onward = connect(Number(new URL(address).port), "127.0.0.1");
  socket.on("error", () => onward.destroy());
  onward.on("error", () => socket.destroy());
  socket.pipe(onward).pipe(socket);
}

async function httpProxy(address: string) {
  const asked = new Set<string | undefined>();
  const server = createHttpServer().on("connect", (request, socket: Socket) => {
    asked.add(request.url);
    const isKnown = request.headers["proxy-authorization"] === `Basic ${btoa("me:p@ss")}`;
    if (!isKnown) return void socket.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    relay(socket, address);
  });
  const host = await listening(server);
  return { asked, host, url: `http://me:p%40ss@${host}` };
}

/** Only a proxy can reach this name. */
const behindProxy = { server: "https://api.cluster.test:6443", "tls-server-name": "127.0.0.1" };

describe.each(readers)("$name", ({ read }) => {
  test("trusts an authority that is an intermediate certificate", async () => {
    const folder = scratch();
    certificate(folder, "root");
    const middle = certificate(folder, "middle", "DNS:middle", "root");
    const api = await nodesApi(sendNode, certificate(folder, "leaf", "IP:127.0.0.1", "middle"));
    expect(await read(api.file({}, { "certificate-authority": null, "certificate-authority-data": middle.cert.toString("base64") }))).toEqual(["n1"]);
  });

  test("gives a plugin the authority's data", async () => {
    const api = await nodesApi();
    const log = join(api.folder, "log");
    const answer = JSON.stringify({ apiVersion, kind: "ExecCredential", status: { token: "minted" } });
    const args = ["-c", `echo "$KUBERNETES_EXEC_INFO" > ${log}; echo '${answer}'`];
    await read(api.file({ token: null, exec: { apiVersion, command: "sh", args, interactiveMode: "Never", provideClusterInfo: true } }));
    const authority = readFileSync(join(api.folder, "server.crt"), "base64");
    expect(JSON.parse(readFileSync(log, "utf8")).spec.cluster).toMatchObject({ server: api.address, "certificate-authority-data": authority });
  });

  test("uses a token beside a token file that is missing", async () => {
    const api = await nodesApi();
    expect(await read(api.file({ tokenFile: "absent" }))).toEqual(["n1"]);
    expect(api.tokens()).toEqual(["Bearer secret"]);
  });

  test("asks for gzip, and reads it", async () => {
    const api = await nodesApi((response) => response.setHeader("Content-Encoding", "gzip").end(gzipSync(JSON.stringify(nodeList(["n1"])))));
    expect(await read(api.file())).toEqual(["n1"]);
    expect(api.requests[0]?.headers["accept-encoding"]).toBe("gzip");
  });

  test("goes on after two dropped connections", async () => {
    const api = await nodesApi((response, earlier) => (earlier < 2 ? response.destroy() : sendNode(response)));
    expect(await read(api.file())).toEqual(["n1"]);
  });

  test("goes on after seven 429s", async () => {
    const api = await nodesApi((response, earlier) => (earlier < 7 ? send(response.setHeader("Retry-After", "1"), 429, {}) : sendNode(response)));
    expect(await read(api.file())).toEqual(["n1"]);
  });

  test("follows a 307", async () => {
    const api = await nodesApi((response, _, url) =>
      url.pathname === nodes ? response.writeHead(307, { Location: `/moved${nodes}` }).end() : sendNode(response),
    );
    expect(await read(api.file())).toEqual(["n1"]);
    expect(api.tokens()).toEqual(["Bearer secret"]);
  });

  test("impersonates", async () => {
    const api = await nodesApi();
    await read(api.file({ as: "jane", "as-uid": "7", "as-groups": ["dev", "ops"], "as-user-extra": { "acme.com/team": ["a"] } }));
    expect(api.requests[0]?.headers).toMatchObject({
      "impersonate-user": "jane",
      "impersonate-uid": "7",
      "impersonate-group": "dev, ops",
      "impersonate-extra-acme.com%2fteam": "a",
    });
  });

  test("merges a list of files, of which the first wins and each has its own folder", async () => {
    const api = await nodesApi();
    const folder = scratch();
    writeFileSync(join(folder, "token"), "from-first");
    writeFileSync(join(folder, "first"), JSON.stringify({ users: [{ name: "main", user: { tokenFile: "token" } }] }));
    expect(await read(`${folder}/absent:${folder}/first::${api.file()}`)).toEqual(["n1"]);
    expect(api.tokens()).toEqual(["Bearer from-first"]);
  });

  test("tunnels through proxy-url, and through HTTPS_PROXY", async () => {
    const api = await nodesApi();
    const proxy = await httpProxy(api.address);
    expect(await read(api.file({}, { ...behindProxy, "proxy-url": proxy.url }), { NO_PROXY: "*" })).toEqual(["n1"]);
    expect(await read(api.file({}, behindProxy), { HTTPS_PROXY: proxy.url, NO_PROXY: "ster.test,cluster.test:443,10.0.0.0/8" })).toEqual(["n1"]);
    expect(await read(api.file(), { https_proxy: proxy.url })).toEqual(["n1"]);
    expect([...proxy.asked]).toEqual(["api.cluster.test:6443"]);
    expect(await read(api.file({}, behindProxy), { https_proxy: proxy.host })).toContain("Proxy Authentication Required");
  });

  test("tunnels through SOCKS", async () => {
    const api = await nodesApi();
    const heard: string[] = [];
    const converse = async (socket: Socket) => {
      for (const reply of [[5, 2], [1, 0], [5, 0, 0, 1, 0, 0, 0, 0, 0, 0]]) {
        heard.push((await once(socket, "data"))[0].toString("latin1"));
        socket.write(Buffer.from(reply));
      }
      relay(socket, api.address);
    };
    const host = await listening(createServer((socket) => void converse(socket)));
    expect(await read(api.file({}, { ...behindProxy, "proxy-url": `socks5://me:pw@${host}` }))).toEqual(["n1"]);
    expect(heard.slice(0, 3)).toEqual(["\x05\x02\x00\x02", "\x01\x02me\x02pw", "\x05\x01\x00\x03\x10api.cluster.test\x19\x2b"]);
  });
});

test("a login of 25 s is waited for, and so is a page of 5 MB that takes 33 s", async () => {
  const answer = JSON.stringify({ apiVersion, kind: "ExecCredential", status: { token: "minted" } });
  const exec = { apiVersion, command: "sh", args: ["-c", `sleep 25; echo '${answer}'`], interactiveMode: "Never" };
  const trickle = async (response: ServerResponse) => {
    for (let second = 0; second < 33; second++) await sleep(1000, response.write(" ".repeat(160_000)));
    response.end(JSON.stringify(nodeList(["n1"])));
  };
  const files = [(await nodesApi()).file({ token: null, exec }), (await nodesApi(trickle)).file()];
  const results = await Promise.all(readers.flatMap(({ read }) => files.map((file) => read(file))));
  expect(results).toEqual(readers.flatMap(() => [["n1"], ["n1"]]));
});

test.each([{ continue: "later" }, {}])("a list whose token expires with %j is read whole, and each object once", async (metadata) => {
  const api = await nodesApi((response, earlier, url) => {
    if (earlier === 0) return send(response, 200, nodeList(["n1"], { continue: "old" }));
    const token = url.searchParams.get("continue");
    if (token === "old") return send(response, 410, { kind: "Status", reason: "Expired", metadata });
    return send(response, 200, nodeList(token ? ["n2"] : ["n1", "n2"]));
  });
  expect(await byBerth(api.file())).toEqual(["n1", "n2"]);
});

test("a redirect to another server, a circle of them and damaged gzip are errors", async () => {
  const other = await nodesApi();
  const redirecting = async (Location: string) => (await nodesApi((response) => response.writeHead(307, { Location }).end())).file();
  expect(await byBerth(await redirecting(other.address + nodes))).toContain(`it redirects to another server, ${other.address}`);
  expect(other.requests).toEqual([]);
  expect(await byBerth(await redirecting(nodes))).toContain("it redirects in a circle");
  const damaged = await nodesApi((response) => response.setHeader("Content-Encoding", "gzip").end(gzipSync("{}").subarray(0, 12)));
  expect(await byBerth(damaged.file())).toContain("gzip is damaged");
});

test("a bad proxy and a bad impersonation are named, and no password is", async () => {
  const api = await nodesApi();
  const said = await byBerth(api.file({}, { "proxy-url": "ftp://me:s3cret@127.0.0.1" }));
  expect(said).toContain("proxy-url: expected a proxy such as");
  expect(said).not.toContain("s3cret");
  expect(await byBerth(api.file({ as: "jane\r\nX-Other: 1" }))).toContain("as: this holds a line break");
  expect(await byBerth(api.file({ "as-groups": ["ops"] }))).toContain("as-groups: this needs a user to impersonate");
  expect(api.requests).toEqual([]);
});

describe("an agent", () => {
  /** The server keeps no state: it has no Node until one is posted, and takes every write. */
  async function joinMock(handle: (url: URL, response: ServerResponse) => unknown) {
    const api = await mockApi((url, response, request) => {
      if (handle(url, response)) return true;
      if (request.method === "GET") return;
      let body = "";
      request.on("data", (bytes) => (body += bytes));
      return request.on("end", () => send(response, 200, JSON.parse(body)));
    });
    startAgent("--config", new Host().configure(), ...api.kubeconfig());
    return (part: string) => api.requests.map((request) => request.url ?? "").filter((url) => url.includes(part));
  }

  test("renews its Lease while an event has to wait", async () => {
    const asked = await joinMock((url, response) => url.pathname.endsWith("/events") && send(response.setHeader("Retry-After", "300"), 429, {}));
    await eventually(() => asked("/leases").length).toBe(2);
    expect(asked("/events")).toHaveLength(1);
  });

  test("resumes a watch that is cut, and does not list again", async () => {
    const bookmark = { type: "BOOKMARK", object: { metadata: { resourceVersion: "9" } } };
    const isFirstWatch = (url: URL) => url.pathname === "/api/v1/pods" && url.searchParams.get("resourceVersion") === "1";
    const asked = await joinMock((url, response) => isFirstWatch(url) && (response.write(`${JSON.stringify(bookmark)}\n`, () => response.destroy()), true));
    const versions = () => asked("/pods?").map((url) => new URL(url, "https://mock").searchParams.get("resourceVersion"));
    await eventually(versions).toEqual([null, "1", "9"]);
  });
});
