// berth-sandbox.js: all that a page loads until a sandbox starts, as it does on nearing the screen.
import type { BerthSandboxElement } from "../package/element.d.ts";
import type { Result } from "../package/index.d.ts";
import { download, wasmUrl } from "../wasm.ts";
import type { Workbench } from "./workbench.ts";

const tag = "berth-sandbox";

const placeholder = new CSSStyleSheet();
placeholder.replaceSync(":host { display: block } :host([hidden]) { display: none }");

/** One download serves every sandbox on the page. */
let wasm: Promise<ArrayBuffer> | undefined;

/** With `async`, this script may meet an element before the parser has read what is in it. */
const parsed = new Promise<unknown>((resolve) => {
  if (document.readyState === "loading") document.addEventListener("readystatechange", resolve);
  else resolve(undefined);
});

class BerthSandbox extends HTMLElement implements BerthSandboxElement {
  static readonly observedAttributes = ["lang"];

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #watcher = new IntersectionObserver(
    (entries) => {
      if (entries.some((entry) => entry.isIntersecting)) this.#wake();
    },
    { rootMargin: "600px" },
  );
  #starting?: Promise<Workbench>;
  #workbench?: Workbench;

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [placeholder];
    this.#root.append(document.createElement("slot"));
  }

  get ready(): Promise<void> {
    return this.#start().then(() => undefined);
  }

  async run(command: string): Promise<Result> {
    return (await this.#start()).run(command);
  }

  async query(command: string): Promise<Result> {
    return (await this.#start()).query(command);
  }

  async reset(): Promise<void> {
    await (await this.#start()).reset();
  }

  connectedCallback(): void {
    this.#watcher.observe(this);
    if (this.getAttribute("loading") === "eager" || location.hash.startsWith(`#${this.#linkName()}=`)) this.#wake();
  }

  disconnectedCallback(): void {
    this.#watcher.disconnect();
    this.#workbench?.suspend();
  }

  attributeChangedCallback(): void {
    this.#workbench?.draw();
  }

  /** What marks a link as this sandbox's: "berth" for the page's first, then "berth2" and so on. */
  #linkName(): string {
    const index = [...document.querySelectorAll(tag)].indexOf(this);
    return index === 0 ? "berth" : `berth${index + 1}`;
  }

  #wake(): void {
    this.#watcher.disconnect();
    this.#start().catch((error: unknown) => {
      const alert = Object.assign(document.createElement("p"), { role: "alert" });
      alert.textContent = `Berth: ${error instanceof Error ? error.message : String(error)}`;
      this.#root.replaceChildren(alert, document.createElement("slot"));
    });
  }

  #start(): Promise<Workbench> {
    return (this.#starting ??= this.#load());
  }

  async #load(): Promise<Workbench> {
    wasm ??= download(wasmUrl).then((response) => response.arrayBuffer());
    const [{ mount }, bytes] = await Promise.all([import("./app.ts"), wasm, parsed]);
    this.#workbench = await mount(this, this.#root, bytes, this.#linkName());
    if (!this.isConnected) this.#workbench.suspend();
    return this.#workbench;
  }
}

if (!customElements.get(tag)) customElements.define(tag, BerthSandbox);
