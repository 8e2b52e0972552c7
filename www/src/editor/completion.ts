import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  insertCompletionText,
  pickedCompletion,
  startCompletion,
} from "@codemirror/autocomplete";
import { EditorView } from "@codemirror/view";
import { type ComponentProps, h, render } from "preact";
import type { Completions, Completion as Item } from "tdlab";
import { loadPack } from "../project/pack-contents.ts";
import { findPack } from "../project/packs.ts";
import type { Session } from "../session/session.ts";
import { ask } from "./ask.ts";
import { Description } from "./HoverCard.tsx";
import { rangeOf } from "./positions.ts";
import type { EditorService } from "./services.ts";

/** The list opens by itself after these. */
const TRIGGER = /(?:\w|[!.]|\blet |\binclude\s*"[^"]*)$/;
/** How much of a line is searched for a trigger. */
const TRIGGER_LENGTH = 250;

const theme = EditorView.theme({
  ".cm-tooltip.cm-tooltip-autocomplete > ul": {
    maxHeight: "15em",
    maxWidth: "min(28rem, 88vw)",
    minWidth: "16rem",
    padding: "var(--space-1)",
    font: "var(--font-code)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": {
    display: "flex",
    alignItems: "baseline",
    gap: "var(--space-4)",
    padding: "2px var(--space-2)",
    lineHeight: "inherit",
    borderRadius: "4px",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
    color: "var(--text)",
    background: "var(--accent-soft)",
  },
  ".cm-completionLabel": { flex: "1", overflow: "hidden", textOverflow: "ellipsis" },
  ".cm-completionMatchedText": { color: "var(--accent)", fontWeight: "600", textDecoration: "none" },
  ".cm-completionDetail": { margin: "0", color: "var(--text-muted)", font: "var(--font-small)" },
  ".cm-tooltip.cm-completionInfo": { maxHeight: "20rem", padding: "0", overflow: "hidden" },
  // With no room beside the list, CodeMirror would lay the description over it.
  ".cm-completionInfo.cm-completionInfo-left-narrow, .cm-completionInfo.cm-completionInfo-right-narrow": {
    inset: "calc(100% + var(--space-1)) 0 auto !important",
    width: "auto",
    maxWidth: "none !important",
  },
});

export const completing: EditorService = (session, path) => [
  autocompletion({ override: [(context) => complete(session, path, context)], icons: false }),
  theme,
];

async function complete(session: Session, path: string, context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos, view } = context;
  const before = state.sliceDoc(Math.max(state.doc.lineAt(pos).from, pos - TRIGGER_LENGTH), pos);
  if (!view || !(context.explicit || TRIGGER.test(before))) return null;
  const found = await ask(view, pos, async (line, column) => {
    const first = await session.call("complete", path, line, column);
    if (!first?.folders.length) return first;
    return session.call("complete", path, line, column, await pathsIn(session, first));
  });
  if (!found) return null;
  const { from } = rangeOf(state.doc, found.range);
  const typed = state.sliceDoc(from, pos).toLowerCase();
  // With nothing left to add, a list would only stand in the way of Enter.
  if (!context.explicit && found.items.length === 1 && found.items[0]?.label === state.sliceDoc(from, pos)) return null;
  return {
    from,
    options: found.items.map(option),
    // The core has filtered and ordered them.
    filter: false,
    getMatch({ label }) {
      const start = label.toLowerCase().indexOf(typed);
      return start < 0 ? [] : [start, start + typed.length];
    },
  };
}

/** The files of the open folder and of the packs. A pack is downloaded only once the name leads into it. */
async function pathsIn(session: Session, { folders }: Completions): Promise<string[]> {
  const packs = Object.keys(session.project.peek().packs).flatMap((id) => findPack(id) ?? []);
  const listings = packs.map(async (pack) => {
    const isEntered = folders.some((folder) => folder.startsWith(pack.prefix));
    return isEntered ? Object.keys(await loadPack(pack).catch(() => ({}))) : [pack.prefix];
  });
  return [...(session.folder.peek()?.sources() ?? []), ...(await Promise.all(listings)).flat()];
}

function option({ label, kind, signature, documentation }: Item): Completion {
  return {
    label,
    detail: kind === "label" ? "argument" : kind,
    info: signature === null ? undefined : () => card({ kind, signature, documentation }),
    apply: kind === "folder" || kind === "file" ? applyPath : undefined,
  };
}

/** A folder leads on to its files, and a file ends the string. */
function applyPath(view: EditorView, completion: Completion, from: number, to: number): void {
  const isFolder = completion.label.endsWith("/");
  const isClosed = view.state.sliceDoc(to, view.state.doc.lineAt(to).to).includes('"');
  const text = isFolder || isClosed ? completion.label : `${completion.label}"`;
  view.dispatch({ ...insertCompletionText(view.state, text, from, to), annotations: pickedCompletion.of(completion) });
  if (isFolder) startCompletion(view);
}

function card(description: ComponentProps<typeof Description>): Node {
  const dom = document.createElement("div");
  dom.className = "editor-card";
  render(h(Description, description), dom);
  return dom;
}
