import { AsyncDirective, directive } from "lit/async-directive.js";
import { noChange, type TemplateResult } from "lit/html.js";

let queue = Promise.resolve();

export function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

/** A piece keeps its place in the queue when a newer one replaces it, so that frequent redraws starve none. */
class Later extends AsyncDirective {
  #waiting?: () => TemplateResult;

  render(piece: () => TemplateResult): typeof noChange {
    if (!this.#waiting) queue = queue.then(() => this.#draw());
    this.#waiting = piece;
    return noChange;
  }

  async #draw(): Promise<void> {
    await nextTask();
    if (this.isConnected) this.setValue(this.#waiting?.());
    this.#waiting = undefined;
    // Otherwise the next frame would lay out all the pieces at once.
    document.documentElement.getBoundingClientRect();
  }
}

/** Draws a piece in a task of its own, so that the page answers between pieces. Until then it stays as it was. */
export const later = directive(Later);
