// The commands that clicks stand for. Names come from users' files, so each is quoted as a shell needs.
// Each names its namespace, even "default", since the reader may have chosen another for the context.
import type { PodChip, Subject } from "../protocol.ts";

/** What would break a command's line, or make it read otherwise than it runs. */
const steering = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/u;

export function quote(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  if (steering.test(word)) return `$'${word.replace(/[^ -~]|['\\]/gu, spelled)}'`;
  return `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

function spelled(character: string): string {
  return Array.from(new TextEncoder().encode(character), (byte) => `\\x${byte.toString(16).padStart(2, "0")}`).join("");
}

function sh(parts: TemplateStringsArray, ...words: (string | number)[]): string {
  return String.raw(parts, ...words.map((word) => quote(String(word))));
}

export const nodeCommands = (node: string) => ({
  cordon: sh`kubectl cordon ${node}`,
  uncordon: sh`kubectl uncordon ${node}`,
  drain: sh`kubectl drain ${node} --ignore-daemonsets --delete-emptydir-data`,
  delete: sh`kubectl delete node ${node}`,
  powerOff: sh`ssh ${node} systemctl stop kubelet`,
  powerOn: sh`ssh ${node} systemctl start kubelet`,
  restart: sh`ssh ${node} systemctl restart kubelet`,
  cut: sh`node cut ${node}`,
  reconnect: sh`node reconnect ${node}`,
});

/** These run on a copy of the cluster. */
export const questions = { check: "check", survive: "what-if survive", upgrade: "what-if upgrade" };

export function describe({ kind, ns, name }: Subject): string {
  return sh`kubectl describe ${kind.toLowerCase()} ${name}` + (ns === undefined ? "" : sh` -n ${ns}`);
}

export const taint = (node: string, text: string) => sh`kubectl taint node ${node} ${text}`;
export const untaint = (node: string, text: string) => sh`kubectl taint node ${node} ${text}-`;
export const label = (node: string, text: string) => sh`kubectl label node ${node} ${text} --overwrite`;
export const unlabel = (node: string, text: string) => sh`kubectl label node ${node} ${text.replace(/=.*/s, "")}-`;
export const fill = (node: string, gauge: string, percent: string) => sh`node fill ${node} ${gauge} ${percent}%`;

export function onPod(verb: "kubectl delete pod" | "kubectl describe pod", { ns, name }: PodChip): string {
  return `${verb} ${sh`${name} -n ${ns}`}`;
}

export function sleep(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  return `sleep ${minutes > 0 ? `${minutes}m` : ""}${seconds % 60 > 0 || minutes === 0 ? `${seconds % 60}s` : ""}`;
}

export function apply(manifests: string): string {
  return withInput("kubectl apply -f -", manifests.trimEnd());
}

/** `command` with `text` as its here-document. */
export function withInput(command: string, text: string): string {
  let end = "EOF";
  while (text.includes(end)) end += "_";
  return `${command} <<'${end}'\n${text}${text === "" || text.endsWith("\n") ? "" : "\n"}${end}`;
}
