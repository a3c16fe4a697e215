import { type Diagnostic, forEachDiagnostic, setDiagnosticsEffect } from "@codemirror/lint";
import { type Range, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";

class Message extends WidgetType {
  constructor(readonly diagnostic: Diagnostic) {
    super();
  }

  toDOM(): HTMLElement {
    const { severity, message } = this.diagnostic;
    return Object.assign(document.createElement("div"), { className: `finding ${severity}`, textContent: message });
  }
}

/** Writes each diagnostic below its line. A tooltip would be out of reach on a phone. */
export const messagesBelowLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(messages, { effects, changes, state }) {
    if (!effects.some((effect) => effect.is(setDiagnosticsEffect))) return messages.map(changes);
    const found: Range<Decoration>[] = [];
    forEachDiagnostic(state, (diagnostic, from) => {
      found.push(
        Decoration.widget({ widget: new Message(diagnostic), block: true, side: 1 }).range(state.doc.lineAt(from).to),
      );
    });
    return Decoration.set(found, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
