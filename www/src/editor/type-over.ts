import { EditorView } from "@codemirror/view";

/**
 * Replaces a selection with typed text before the browser does. Chromium would carry the colour of the replaced token
 * over as an inline style, which the content security policy refuses with an error in the console.
 */
export const typeOver = EditorView.domEventHandlers({
  beforeinput(event, view) {
    const { state } = view;
    const isPlainTyping = event.inputType === "insertText" && event.cancelable && !state.readOnly;
    if (!isPlainTyping || !event.data || state.selection.main.empty) return false;
    view.dispatch(state.replaceSelection(event.data), { scrollIntoView: true, userEvent: "input.type" });
    return true;
  },
});
