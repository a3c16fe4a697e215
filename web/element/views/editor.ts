import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Check } from "../../protocol.ts";
import { apply } from "../commands.ts";
import type { Editor } from "../editor/editor.ts";
import { takeText } from "../intake.ts";
import type { Workbench } from "../workbench.ts";
import { button, icon } from "./parts.ts";

const example = `apiVersion: v1
kind: Pod
metadata:
  name: example
spec:
  containers:
  - name: main
    image: nginx
    resources:
      requests:
        cpu: 500m
        memory: 256Mi
`;

/** The editor's tab. CodeMirror is loaded when the tab is first shown. */
export class EditorPanel {
  readonly #bench: Workbench;
  readonly #root: ShadowRoot;
  readonly #parent = Object.assign(document.createElement("div"), { className: "editor" });
  #loading?: Promise<void>;
  #editor?: Editor;
  #check?: Check;

  constructor(bench: Workbench, root: ShadowRoot) {
    this.#bench = bench;
    this.#root = root;
  }

  view(): TemplateResult {
    const bench = this.#bench;
    const { strings } = bench;
    if (bench.tab === "editor" && !this.#loading) bench.attempt((this.#loading = this.#load()));
    const { holds, wrapped } = this.#check ?? {};
    const wrap = (text: string) => [
      html`<span>${strings.fragment}</span>`,
      button(strings.wrap, () => this.#editor?.replace(text)),
    ];
    const useAsCluster = bench.handler(() => takeText(bench, this.#editor?.text() ?? ""));
    return html`${this.#parent}
      <div class="editor-bar">
        ${wrapped === undefined ? nothing : wrap(wrapped)}
        ${holds === "cluster" ? button(strings.useAsCluster, useAsCluster) : nothing}
        ${button([icon("play"), strings.apply], this.#apply, { title: "Ctrl+Enter", primary: true })}
      </div>`;
  }

  readonly #apply = () => {
    if (!this.#editor) return;
    this.#bench.click(apply(this.#editor.text()));
    this.#root.querySelector<HTMLElement>(".prompt textarea")?.focus({ preventScroll: true });
  };

  async #load(): Promise<void> {
    const { createEditor } = await import("../editor/editor.ts");
    const { session, strings } = this.#bench;
    this.#editor = createEditor({
      parent: this.#parent,
      root: this.#root,
      text: (await this.#bench.shelf?.loadDraft().catch(() => undefined)) ?? example,
      label: strings.manifests,
      submit: this.#apply,
      changed: (text) => {
        this.#bench.attempt(this.#bench.shelf?.saveDraft(text));
      },
      fields: async (kind, path) => (await session.ask("fields", { kind, path })).fields,
      check: async (text) => {
        this.#check = await session.ask("check", { text });
        this.#bench.draw();
        return this.#check.findings;
      },
    });
  }
}
