import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { type Diagnostic, linter, lintKeymap } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import type { Finding } from "../../protocol.ts";
import { type FieldSource, schemaCompletion } from "./completion.ts";
import { messagesBelowLines } from "./messages.ts";
import { yaml } from "./yaml.ts";

export interface EditorOptions {
  parent: HTMLElement;
  root: ShadowRoot;
  text: string;
  label: string;
  submit: () => void;
  savesOnModS: boolean;
  changed: (text: string) => void;
  fields: FieldSource;
  check: (text: string) => Promise<Finding[]>;
}

export interface Editor {
  /** One step of the editor's own undo takes this back. */
  replace(text: string): void;
  focus(): void;
}

/** Left to itself, Chrome keeps the replaced text's colour in an inline style, which a security policy may forbid. */
const typingOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

export function createEditor(options: EditorOptions): Editor {
  const { parent, root, text, label, submit, savesOnModS, changed, fields, check } = options;
  const onEnter = () => {
    submit();
    return true;
  };
  const view = new EditorView({
    parent,
    root,
    doc: text,
    extensions: [
      lineNumbers(),
      EditorView.lineWrapping,
      history(),
      // Pasted web pages bring these, and they look like spaces.
      highlightSpecialChars({ addSpecialChars: /[\u00a0\u3000]/ }),
      yaml,
      autocompletion({ override: [schemaCompletion(fields)], icons: false }),
      linter(async ({ state: { doc } }) => diagnose(doc, await check(doc.toString())), {
        delay: 300,
        tooltipFilter: () => [],
      }),
      messagesBelowLines,
      typingOverSelection,
      keymap.of([
        { key: "Mod-Enter", run: onEnter },
        ...(savesOnModS ? [{ key: "Mod-s", run: onEnter }] : []),
        { key: "Tab", run: acceptCompletion },
        ...defaultKeymap,
        ...historyKeymap,
        ...lintKeymap,
      ]),
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) changed(state.doc.toString());
      }),
    ],
  });
  return {
    replace: (insert) => {
      const changes = { from: 0, to: view.state.doc.length, insert };
      view.dispatch({ changes, annotations: isolateHistory.of("full") });
    },
    focus: () => {
      view.focus();
    },
  };
}

function diagnose(doc: Text, findings: Finding[]): Diagnostic[] {
  return findings.map(({ line, severity, message, mend }) => {
    const { from, to, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    return {
      from: from + Math.max(text.search(/\S/), 0),
      to,
      severity,
      message: mend ? `${message}\n${mend}` : message,
    };
  });
}
