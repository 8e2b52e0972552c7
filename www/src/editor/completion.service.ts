import { Compartment } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { EditorService } from "./services.ts";

/** Completion is fetched when an editor first has the focus, since the first records need none of it. */
const completion: EditorService = (session, path) => {
  const slot = new Compartment();
  const unloaded = EditorView.domEventObservers({
    focus(_, view) {
      import("./completion.ts").then(
        ({ completing }) => view.dispatch({ effects: slot.reconfigure(completing(session, path)) }),
        // Offline, the editor works without it, and the next focus tries again.
        () => {},
      );
    },
  });
  return slot.of(unloaded);
};

export default completion;
