// The script of the file that `-o html` writes. agent/commands/html_report.cpp puts it and its data in a page.
import { html, nothing, render } from "lit/html.js";
import type { Answer } from "../../answers.ts";
import type { TileGroup } from "../../protocol.ts";
import { answerView } from "../operator/answer.ts";
import { previewBanner } from "../operator/banner.ts";
import { Reading } from "../operator/reading.ts";
import { legend, tiles, type Tiling } from "../operator/tiles.ts";
import { wordsFor } from "../operator/words.ts";
import { stringsFor } from "../strings/strings.ts";

interface Data {
  answer: Answer;
  overview: TileGroup[];
}

const sheets = import.meta.glob<string>(
  ["../styles/{base,inspector,unknown}.css", "../operator/styles/{answer,panel,tiles}.css", "./report.css"],
  { query: "?inline", import: "default", eager: true },
);
const styles = new CSSStyleSheet();
styles.replaceSync(Object.values(sheets).join(""));

const main = document.body.appendChild(document.createElement("main"));
const root = main.appendChild(document.createElement("div")).attachShadow({ mode: "open" });
root.adoptedStyleSheets = [styles];

const { answer, overview } = JSON.parse(document.getElementById("data")?.textContent ?? "") as Data;
const reading = new Reading(answer, draw);
// It is there for a viewer that runs no scripts.
const plain = document.getElementById("plain");
plain?.remove();
draw();

function draw(): void {
  const strings = stringsFor(main);
  const words = wordsFor(strings);
  const changes = reading.playback?.shown?.changes;
  const tiling: Tiling = { strings, groups: overview, colourBy: "requested", marked: reading.marked.nodes, changes };
  const page = html`<div class="stage report">
    <div class="panel-body">
      <h1>
        Berth${answer.kubernetesVersion ? html` <span class="hint">Kubernetes ${answer.kubernetesVersion}</span>` : nothing}
      </h1>
      ${answerView({ reading, strings, words })}
      <details>
        <summary>${words.asText}</summary>
        <pre class="quote" tabindex="0">${plain?.querySelector("pre")?.textContent}</pre>
      </details>
    </div>
    <div class="nodes" tabindex="0" role="group" aria-label=${strings.overview}>
      ${previewBanner(words, reading.playback)}${legend(tiling)}${tiles(tiling)}
    </div>
  </div>`;
  render(page, root);
}
