import type { TooltipView } from "@codemirror/view";
import { render } from "preact";
import type { Hover, TakenValue } from "tdlab";
import { SessionContext } from "../session/hooks.ts";
import type { Session } from "../session/session.ts";
import { LocationLink } from "../ui/LocationLink.tsx";
import { Prose } from "../ui/Prose.tsx";
import { Code, highlight } from "./Code.tsx";
import "./cards.css";

const MAX_LINKS = 4;

export function hoverCard(session: Session, hover: Hover): TooltipView {
  const dom = document.createElement("div");
  dom.className = "hover-card";
  render(
    <SessionContext.Provider value={session}>
      <HoverCard hover={hover} />
    </SessionContext.Provider>,
    dom,
  );
  return { dom, destroy: () => render(null, dom) };
}

function HoverCard({ hover }: { hover: Hover }) {
  const { definitions, values, hasMoreValues } = hover;
  return (
    <div class="editor-card" data-testid="hover">
      <Description {...hover} />
      {values.length > 0 && (
        <ul class="editor-card-values" aria-label="Values">
          {values.map((taken) => (
            <li key={taken.value}>
              <code>{highlight(taken.value)}</code>
              <span>{takenBy(taken, hasMoreValues)}</span>
            </li>
          ))}
        </ul>
      )}
      {(hasMoreValues || definitions.length > 0) && (
        <div class="editor-card-footer">
          {hasMoreValues && <span>Only the first values found.</span>}
          {definitions.slice(0, MAX_LINKS).map((place, index) => (
            <LocationLink key={index} place={place} />
          ))}
        </div>
      )}
    </div>
  );
}

/** An operator's documentation is tdlab's own. Any other is a comment, and is shown as it was written. */
export function Description({ kind, signature, documentation }: Pick<Hover, "kind" | "signature" | "documentation">) {
  const text = documentation && (kind === "operator" ? <Prose text={documentation} /> : documentation);
  return (
    <>
      <Code text={signature} />
      {text && <p class="editor-card-text">{text}</p>}
    </>
  );
}

function takenBy({ records, recordCount }: TakenValue, isPartial: boolean): string {
  if (records.length === 0) return "";
  const others = recordCount - records.length;
  const rest = others > 0 ? ` and ${isPartial ? "" : `${others.toLocaleString("en")} `}more` : "";
  return `in ${records.join(", ")}${rest}`;
}
