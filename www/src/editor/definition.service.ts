import { EditorView, keymap } from "@codemirror/view";
import { ask } from "./ask.ts";
import type { EditorService } from "./services.ts";

/** F12, or a click with Ctrl or ⌘, goes to the definition of a name. */
const definition: EditorService = (session, path) => {
  async function goTo(view: EditorView, offset: number): Promise<void> {
    const places = await ask(view, offset, (line, column) => session.call("definitions", path, line, column));
    if (places?.[0]) await session.reveal(places[0]);
    else view.dispatch({ effects: EditorView.announce.of("No definition found.") });
  }

  return [
    keymap.of([
      {
        key: "F12",
        run(view) {
          goTo(view, view.state.selection.main.head);
          return true;
        },
      },
    ]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const offset = view.posAtCoords(event);
        if (event.button !== 0 || !(event.ctrlKey || event.metaKey) || offset === null) return false;
        goTo(view, offset);
        return true;
      },
    }),
  ];
};

export default definition;
