import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { LoweredCall, LoweredLine, Lowering } from "tdlab";
import { Code } from "../../editor/Code.tsx";
import { llvmIr } from "../../editor/llvm-ir.ts";
import { useSession } from "../../session/hooks.ts";
import { LocationLink } from "../../ui/LocationLink.tsx";
import { Destination, Kind } from "./Calls.tsx";

/** Blocks on show at once. */
const PAGE = 150;

/** Neighbouring lines of IR that have one origin. */
interface Block {
  text: string;
  origin: LoweredLine | null;
  section: "alloca" | "declare" | "code";
}

function blocksOf({ ir, lines }: Lowering): Block[] {
  const texts = ir.split("\n");
  const blocks: Block[] = [];
  lines.forEach((origin, index) => {
    const text = texts[index] ?? "";
    const section = text.startsWith("declare") ? "declare" : text.includes(" = alloca ") ? "alloca" : "code";
    const last = blocks.at(-1);
    const continues = last?.origin?.line === origin?.line && last?.origin?.call === origin?.call;
    if (last && continues && last.section === section && section !== "declare") last.text += `\n${text || " "}`;
    else blocks.push({ text: text || " ", origin, section });
  });
  return blocks;
}

interface ListingProps {
  lowering: Lowering;
  file: string;
  /** The IR of this line of C is marked, and scrolled to. */
  cursorLine: number | undefined;
  /** The pointer or the focus is on the IR of this line of C. */
  onPoint(line: number | undefined): void;
}

export function Listing({ lowering, file, cursorLine, onPoint }: ListingProps) {
  const session = useSession();
  const blocks = useMemo(() => blocksOf(lowering), [lowering]);
  const [chosenPage, setPage] = useState(0);
  const start = Math.min(chosenPage, Math.floor((blocks.length - 1) / PAGE)) * PAGE;
  const current = blocks.findIndex(({ origin, section }) => origin && origin.line === cursorLine && section === "code");
  const currentElement = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    if (current >= 0) setPage(Math.floor(current / PAGE));
  }, [current]);
  useLayoutEffect(() => scrollTo(currentElement.current), [current, start]);
  useLayoutEffect(() => () => onPoint(undefined), [onPoint]);

  const turn = (label: string, by: number) => (
    <button type="button" class="button" onClick={() => setPage(start / PAGE + by)}>
      {label}
    </button>
  );
  return (
    <div class="builtins-ir" data-testid="ir" onPointerLeave={() => onPoint(undefined)}>
      {start > 0 && turn("Earlier lines", -1)}
      {blocks.slice(start, start + PAGE).map(({ text, origin, section }, index) => {
        const call = section === "code" ? lowering.calls[origin?.call ?? -1] : undefined;
        const intrinsic = section === "declare" ? lowering.intrinsics[origin?.intrinsic ?? -1] : undefined;
        return (
          <div
            key={index}
            ref={start + index === current ? currentElement : undefined}
            class={`builtins-block ${origin && origin.line === cursorLine ? "highlighted-line" : ""}`}
            onPointerEnter={() => onPoint(origin?.line)}
          >
            {origin && (
              <button
                type="button"
                class="location builtins-line"
                aria-label={`Show line ${origin.line} of the C`}
                onClick={() => session.reveal({ file, line: origin.line, column: 1 })}
              >
                {origin.line}
              </button>
            )}
            <div>
              {call && <Caption call={call} />}
              {intrinsic && <LocationLink place={intrinsic.location} />}
              <Code text={text} language={llvmIr} />
            </div>
          </div>
        );
      })}
      {start + PAGE < blocks.length && turn("Later lines", 1)}
    </div>
  );
}

function Caption({ call: { builtin, evaluated, record } }: { call: LoweredCall }) {
  return (
    <div class="builtins-caption hint">
      <span>
        <Kind evaluated={evaluated} /> <code>{builtin}</code>{" "}
        {evaluated.kind === "aggregate" && <Destination evaluated={evaluated} />}
      </span>
      <LocationLink place={record.location} />
    </div>
  );
}

/** scrollIntoView would also scroll the editor out of a small view, and the page around an embed. */
function scrollTo(block: HTMLElement | null): void {
  const panel = block?.offsetParent;
  if (!block || !panel) return;
  const top = block.offsetTop - panel.scrollTop;
  if (top < 0 || top + block.offsetHeight > panel.clientHeight) {
    panel.scrollTop = block.offsetTop - panel.clientHeight / 4;
  }
}
