import { html, nothing, type TemplateResult } from "lit/html.js";
import { nodeCommands, questions as asked } from "../commands.ts";
import type { Workbench } from "../workbench.ts";
import { asker } from "./asking.ts";
import { offer } from "./offers.ts";
import { section } from "./parts.ts";

/** The complete dump of docs/cluster.md. */
const dump =
  "kubectl get ns,nodes,csinodes,csidrivers,pc,runtimeclass,limits,quota,sc,pv,pvc,volumeattachments," +
  "csistoragecapacities,svc,pdb,hpa,deploy,rs,rc,sts,ds,controllerrevisions,cj,job,pods," +
  "mutatingwebhookconfigurations,validatingwebhookconfigurations,validatingadmissionpolicies -A -o json > dump.json";

/** What the full page shows while nothing is selected. */
export function welcome(bench: Workbench): TemplateResult {
  const { strings } = bench;
  if (bench.session.readOnly) {
    return html`<div class="inspector welcome" role="group" aria-label=${strings.liveWelcome}>
      <p class="headline">${strings.liveWelcome}</p>
      <p>${strings.liveWelcomeText}</p>
      ${questions(bench)}
    </div>`;
  }
  if (bench.session.files.length > 0) {
    return html`<div class="inspector welcome" role="group" aria-label=${strings.ownWelcome}>
      <p class="headline">${strings.ownWelcome}</p>
      <p>${strings.ownWelcomeText}</p>
      ${questions(bench)}
    </div>`;
  }
  return html`<div class="inspector welcome" role="group" aria-label=${strings.welcome}>
    <p class="headline">${strings.welcome}</p>
    <p>${strings.welcomeText}</p>
    <div class="offers">${suggestions(bench).map(([title, command]) => offer(bench, title, command))}</div>
    ${questions(bench)}
    <p>${strings.welcomeDump}</p>
    <pre class="quote">${dump}</pre>
  </div>`;
}

function questions(bench: Workbench): TemplateResult | typeof nothing {
  const { strings, view } = bench;
  if (!view?.picture.podCount) return nothing;
  const ask = (title: string, command: string) => offer(bench, title, command, "help", asker(bench, command));
  return html`${section(
    strings.whatIf,
    html`<div class="offers">
      ${offer(bench, strings.ifChosenFail, "what-if fail -l …", "help", asker(bench))}
      ${ask(strings.ifAnyFails, asked.survive)} ${ask(strings.ifUpgraded, asked.upgrade)}
    </div>`,
  )}${ask(strings.readyForMaintenance, asked.check)}`;
}

function suggestions({ strings, view }: Workbench): [title: string, command: string][] {
  const always: [string, string][] = [
    [strings.tryDeploy, "kubectl create deployment web --image=nginx --replicas=6"],
    [
      strings.tryPending,
      "kubectl create deployment big --image=nginx && kubectl set resources deployment big --requests=cpu=100",
    ],
  ];
  const nodes = view?.picture.groups.flatMap((group) => group.nodes) ?? [];
  const busy = nodes.find(({ state, machine, pods }) => state === "ready" && machine?.runs && pods.count > 0);
  if (!busy) return always;
  const { drain, powerOff } = nodeCommands(busy.name);
  return [...always, [strings.tryDrain, drain], [strings.tryPowerOff, powerOff]];
}
