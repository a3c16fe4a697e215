// A dump as `kubectl get -o json` prints one, of any size.

const created = "2026-01-01T00:00:00Z";

function node(index: number) {
  const name = `node-${index}`;
  const labels = { "kubernetes.io/hostname": name, "topology.kubernetes.io/zone": `zone-${index % 3}` };
  const room = { cpu: "16", memory: "64Gi", pods: "110" };
  return {
    apiVersion: "v1",
    kind: "Node",
    metadata: { name, uid: `uid-of-${name}`, creationTimestamp: created, labels },
    status: { capacity: room, allocatable: room, conditions: [{ type: "Ready", status: "True" }] },
  };
}

/** `settings` is how many environment variables it has, which is what makes a real pod large. */
function pod(index: number, nodeName: string, settings: number) {
  const app = `app-${Math.floor(index / 30)}`;
  const env = Array.from({ length: settings }, (_, at) => ({ name: `SETTING_${at}`, value: `${app}.example/${at}` }));
  const managed = Object.fromEntries(env.map(({ name }) => [`k:{"name":"${name}"}`, { "f:name": {}, "f:value": {} }]));
  const resources = { requests: { cpu: "250m", memory: "512Mi" } };
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: {
      name: `pod-${index}`,
      namespace: "default",
      uid: `uid-of-pod-${index}`,
      creationTimestamp: created,
      labels: { app },
      managedFields: [{ manager: "operator", operation: "Update", fieldsV1: { "f:spec": { "f:env": managed } } }],
    },
    spec: { nodeName, containers: [{ name: "main", image: `registry.example/${app}:1`, env, resources }] },
    status: {
      phase: "Running",
      startTime: created,
      podIP: `10.${index >> 16}.${(index >> 8) & 255}.${index & 255}`,
      conditions: ["PodScheduled", "Initialized", "Ready"].map((type) => ({ type, status: "True" })),
    },
  };
}

/** The text, in pieces. */
export function* dump({ nodes = 0, pods = 0, settings = 0 }): Generator<string> {
  yield '{"apiVersion": "v1", "kind": "List", "items": [';
  for (let at = 0; at < nodes + pods; at++) {
    const item = at < nodes ? node(at) : pod(at - nodes, `node-${at % nodes}`, settings);
    yield `${at === 0 ? "" : ","}\n${JSON.stringify(item, null, 4)}`;
  }
  yield "\n]}\n";
}
