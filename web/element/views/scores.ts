import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Explanation, Ranked } from "../../explanation.ts";
import type { Strings } from "../strings/strings.ts";
import { breakable, palette } from "./parts.ts";

const hueOf = palette();
const mostColumns = 3;

interface Rule {
  name: string;
  weight: number;
  /** It gives every listed node the same, and so decides nothing among them. */
  even: boolean;
}

/** A stacked bar for each of the best nodes, and the numbers behind it. */
export function scores(strings: Strings, { nodes, weights, fitCount }: Explanation): TemplateResult {
  const [best] = nodes;
  if (!best) return html`<p class="hint">${strings.nothingToScore}</p>`;
  const isEven = (name: string) => nodes.length > 1 && nodes.every((node) => node.scores[name] === best.scores[name]);
  // The even rules come first, so that the bars start to differ at the same place.
  const rules = Object.entries(weights)
    .map(([name, weight]) => ({ name, weight, even: isEven(name) }))
    .filter(({ name }) => nodes.some((node) => node.scores[name]))
    .sort((left, right) => Number(right.even) - Number(left.even));
  return html`<ol class="ranking">
      ${nodes.map((node) => bar(node, rules, best.total))}
    </ol>
    ${fitCount > nodes.length ? html`<p class="hint">${strings.more(fitCount - nodes.length)}</p>` : nothing}
    ${rules.length > 0 ? table(strings, nodes.slice(0, mostColumns), rules) : nothing}`;
}

function bar({ name, scores: byRule, total }: Ranked, rules: Rule[], most: number): TemplateResult {
  const segment = (rule: Rule) => {
    const points = byRule[rule.name] ?? 0;
    if (points === 0) return nothing;
    return html`<span
      title="${rule.name}: ${points}"
      ?data-even=${rule.even}
      .style=${`${hueOf(rule.name)};width:${(100 * points) / most}%`}
    ></span>`;
  };
  return html`<li><span>${name}</span><span class="bar">${rules.map(segment)}</span><b>${total}</b></li>`;
}

function table(strings: Strings, nodes: Ranked[], rules: Rule[]): TemplateResult {
  return html`<table class="scores">
    <thead>
      <tr>
        <th scope="col">${strings.ruleAndWeight}</th>
        ${nodes.map(({ name }) => html`<th scope="col" title=${name}>${name}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rules.map(
        ({ name, weight, even }) =>
          html`<tr ?data-even=${even}>
            <th scope="row">
              <span class="swatch" ?data-even=${even} .style=${hueOf(name)}></span
              >${breakable(name, /(?=[A-Z])/)}&nbsp;×${weight}
            </th>
            ${nodes.map((node) => html`<td>${node.scores[name] ?? 0}</td>`)}
          </tr>`,
      )}
    </tbody>
  </table>`;
}
