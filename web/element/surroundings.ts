// How a sandbox gets on with the page around it: keys, clicks, pastes, drops, the address and the language.
import { followLink } from "./arrival.ts";
import { takeDrop } from "./dropping.ts";
import type { Terminal } from "./views/terminal.ts";
import type { Workbench } from "./workbench.ts";

const keyEvents = ["keydown", "keypress", "keyup"] as const;

/** Below this height in pixels, the layout tightens. */
const shortHeight = 420;

/** Listens until `signal` aborts, as it does when the sandbox leaves the page. */
export function attend(bench: Workbench, terminal: Terminal, stage: HTMLElement, signal: AbortSignal): void {
  keepKeys(stage, signal);
  ignoreDoubleClicks(stage, signal);
  takeDrops(bench, stage, signal);
  takePastes(bench, terminal, stage, signal);
  addEventListener(
    "hashchange",
    bench.handler(() => followLink(bench)),
    { signal },
  );

  const language = new MutationObserver(bench.handler(() => bench.followLanguage()));
  for (const root of rootsOf(bench.host)) language.observe(root, { subtree: true, attributeFilter: ["lang"] });
  const size = new ResizeObserver(() => {
    stage.toggleAttribute("data-short", stage.offsetHeight > 0 && stage.offsetHeight < shortHeight);
  });
  size.observe(stage);
  signal.addEventListener("abort", () => {
    language.disconnect();
    size.disconnect();
  });
}

function rootsOf(element: Element): Node[] {
  const root = element.getRootNode();
  return root instanceof ShadowRoot ? [root, ...rootsOf(root.host)] : [root];
}

/** By the path, which was fixed when the event began: an editor may since have removed the target. */
function isInField(event: Event): boolean {
  const isField = (each: EventTarget) =>
    each instanceof HTMLElement && (each.isContentEditable || each.matches("input, textarea, select"));
  return event.composedPath().some(isField);
}

/** A page cannot tell that the focus is in a field of a shadow tree, so its shortcuts would fire while one types. */
function keepKeys(stage: HTMLElement, signal: AbortSignal): void {
  const stopOwn = (event: KeyboardEvent) => {
    if (event.defaultPrevented || isInField(event)) event.stopPropagation();
  };
  // Some pages listen while a key is still on its way down. No field here needs the event of a plain character.
  const stopCharacter = (event: KeyboardEvent) => {
    if (!event.composedPath().includes(stage) || !isInField(event)) return;
    if (event.key.length === 1 && !event.ctrlKey && !event.metaKey && !event.altKey) event.stopImmediatePropagation();
  };
  for (const type of keyEvents) {
    stage.addEventListener(type, stopOwn, { signal });
    addEventListener(type, stopCharacter, { signal, capture: true });
  }
}

/** A first click may move the buttons, or change what one does. Only those marked `data-repeats` take a second. */
function ignoreDoubleClicks(stage: HTMLElement, signal: AbortSignal): void {
  let first: Element | null = null;
  const onClick = (event: MouseEvent) => {
    const button = (event.target as Element).closest("button");
    if (event.detail <= 1) first = button;
    else if (button && !(button === first && button.hasAttribute("data-repeats"))) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  stage.addEventListener("click", onClick, { signal, capture: true });
}

function takeDrops(bench: Workbench, stage: HTMLElement, signal: AbortSignal): void {
  const onDragOver = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    stage.classList.add("dropping");
  };
  const onLeave = () => {
    stage.classList.remove("dropping");
  };
  const onDrop = (event: DragEvent) => {
    onLeave();
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    bench.attempt(takeDrop(bench, event.dataTransfer));
  };
  stage.addEventListener("dragover", onDragOver, { signal });
  stage.addEventListener("dragleave", onLeave, { signal });
  stage.addEventListener("drop", onDrop, { signal, capture: true });
}

/** A paste outside any field is for the sandbox that the reader last touched, or for one that fills its page. */
function takePastes(bench: Workbench, terminal: Terminal, stage: HTMLElement, signal: AbortSignal): void {
  let touched: Element | undefined;
  const onTouch = (event: Event) => {
    const path = event.composedPath().filter((each) => each instanceof Element);
    // A click on the picture gives the focus to whatever takes it around the sandbox.
    if (event.type === "focusin" && touched && path[0]?.contains(touched)) return;
    touched = path.find((each) => each.matches("berth-sandbox"));
  };
  const onPaste = (event: ClipboardEvent) => {
    const [target] = event.composedPath();
    const isOurs = touched ? touched === bench.host : bench.full;
    const isAtPrompt = target instanceof HTMLTextAreaElement && stage.contains(target) && target.value === "";
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!(isAtPrompt || (isOurs && !isInField(event))) || event.defaultPrevented || text.trim() === "") return;
    event.preventDefault();
    terminal.paste(text);
  };
  document.addEventListener("pointerdown", onTouch, { signal, capture: true });
  document.addEventListener("focusin", onTouch, { signal, capture: true });
  document.addEventListener("paste", onPaste, { signal, capture: true });
}
