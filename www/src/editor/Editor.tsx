import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, type StateEffect, type Text } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import { render } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Report } from "tdlab";
import { useSession } from "../session/hooks.ts";
import { Message } from "../ui/ProblemList.tsx";
import { setHighlightedLines } from "./line-highlights.ts";
import { positionAt, rangeOf } from "./positions.ts";
import { setup } from "./setup.ts";
import "./editor.css";

interface EditorProps {
  /** Edits go to the project's file of this name, and `session.reveal` finds the editor by it. */
  path: string;
  text: string;
  /** The name that a screen reader gives the editor. */
  label: string;
  readOnly?: boolean;
  /** The language and any services. Read once for each path. */
  extensions?: Extension;
  /** Those in other files are left out. */
  diagnostics?: readonly Report[];
  /** Counted from 1. */
  highlightedLines?: readonly number[];
  onCursor?(position: { line: number; column: number }): void;
}

/** What is kept of a file while the editor shows another: its undo history, selection and scroll position. */
interface Document {
  state: EditorState;
  text: string;
  scroll?: StateEffect<unknown>;
}

export function Editor(props: EditorProps) {
  const { path, text, readOnly = false, diagnostics, highlightedLines } = props;
  const session = useSession();
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;
  const documents = useMemo(() => new Map<string, Document>(), []);
  const key = `${readOnly}:${path}`;

  function open(): Document {
    const lineBreak = /\r?\n/.exec(text)?.[0];
    const onUpdate = ({ docChanged, selectionSet, state }: ViewUpdate) => {
      if (docChanged) {
        document.text = state.doc.sliceString(0, state.doc.length, lineBreak);
        session.setFile(path, document.text);
      }
      if (docChanged || selectionSet) latest.current.onCursor?.(positionAt(state.doc, state.selection.main.head));
    };
    const extensions = [
      setup,
      props.extensions ?? [],
      EditorState.readOnly.of(readOnly),
      EditorView.contentAttributes.of({ "aria-label": props.label, tabindex: "0" }),
      EditorView.updateListener.of(onUpdate),
    ];
    const document = { state: EditorState.create({ doc: text, extensions }), text };
    documents.set(key, document);
    return document;
  }

  // Text that did not come from this editor, as after a reload from disk, starts a new document.
  const known = documents.get(key);
  const document = known?.text === text ? known : open();

  useLayoutEffect(() => {
    const shown = new EditorView({
      state: document.state,
      scrollTo: document.scroll,
      parent: parent.current ?? undefined,
    });
    view.current = shown;
    // The list of problems grows as one types, and must not cover the line being typed.
    const resizes = new ResizeObserver(() => {
      if (shown.hasFocus) shown.dispatch({ effects: EditorView.scrollIntoView(shown.state.selection.main.head) });
    });
    resizes.observe(shown.dom);
    return () => {
      resizes.disconnect();
      document.state = shown.state;
      document.scroll = shown.scrollSnapshot();
      shown.destroy();
    };
  }, [document]);

  useLayoutEffect(() => {
    if (!view.current) return;
    const { state } = view.current;
    const here = (diagnostics ?? []).filter(({ file }) => file === path).map((report) => squiggle(state.doc, report));
    view.current.dispatch(setDiagnostics(state, here));
  }, [document, path, diagnostics]);

  useLayoutEffect(() => {
    view.current?.dispatch({ effects: setHighlightedLines.of(highlightedLines ?? []) });
  }, [document, highlightedLines?.join()]);

  const place = session.revealing.value;
  useLayoutEffect(() => {
    if (place?.file !== path || !view.current) return;
    session.revealing.value = undefined;
    const { from, to } = rangeOf(view.current.state.doc, place);
    view.current.dispatch({
      selection: { anchor: to, head: from },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    view.current.focus();
  }, [session, place, path]);

  return <div class="editor" ref={parent} />;
}

function squiggle(doc: Text, report: Report): Diagnostic {
  const { severity, message } = report;
  const renderMessage = () => {
    const text = document.createElement("span");
    render(<Message report={report} />, text);
    return text;
  };
  return { ...rangeOf(doc, report), message, renderMessage, severity: severity === "note" ? "info" : severity };
}
