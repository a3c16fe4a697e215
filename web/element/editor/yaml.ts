// YAML's colours, indentation and comments. CodeMirror's own grammar would add 15 kB to the download.
import { indentService } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { indentAfter, tokensIn } from "./tokens.ts";

/** Reads from the top-level line above what is in view, since what comes before that has no bearing on it. */
function coloursIn({ state: { doc }, viewport }: EditorView): DecorationSet {
  let line = doc.lineAt(viewport.from);
  while (line.number > 1 && !/^[^\s#]/.test(line.text)) line = doc.line(line.number - 1);
  const start = line.from;
  const marks = tokensIn(doc.sliceString(start, viewport.to))
    .filter(({ to }) => start + to > viewport.from)
    .map(({ from, to, kind }) => Decoration.mark({ class: `yaml-${kind}` }).range(start + from, start + to));
  return Decoration.set(marks);
}

class Colours {
  decorations: DecorationSet;

  constructor(view: EditorView) {
    this.decorations = coloursIn(view);
  }

  update({ docChanged, viewportChanged, view }: ViewUpdate): void {
    if (docChanged || viewportChanged) this.decorations = coloursIn(view);
  }
}

export const yaml: Extension = [
  ViewPlugin.fromClass(Colours, { decorations: ({ decorations }) => decorations }),
  // Only a new line is indented. To move one that is there would change its meaning.
  indentService.of((context, at) => (context.simulatedBreak === at ? indentAfter(context.lineAt(at, -1).text) : null)),
  EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
];
