import { useLayoutEffect, useRef } from "preact/hooks";
import { useOption, useSession } from "../../session/hooks.ts";
import { Checkbox, Scroller } from "../common/controls.tsx";
import { showRecord, startComparing } from "../common/navigation.ts";
import { RecordCard } from "./RecordCard.tsx";
import { RecordList } from "./RecordList.tsx";
import "./records.css";

export default function Records() {
  const [only] = useOption("records.only", "");
  const [story] = useOption("records.story", "");
  const [hideDefaults, setHideDefaults] = useOption("records.hideDefaults", false);
  const toggle = <Checkbox label="Hide defaults" value={hideDefaults} onChange={setHideDefaults} />;
  // The list stays behind a single record, so that going back finds it where it was.
  return (
    <div class="records-view">
      <RecordList isCovered={only !== ""} story={story} hideDefaults={hideDefaults} controls={toggle} />
      {only && (
        <div class="view-frame">
          <div class="view-toolbar">
            <Trail name={only} />
            {toggle}
          </div>
          <Scroller label="Record">
            <div class="record-slot" data-testid="records">
              <RecordCard key={only} name={only} story={story} hideDefaults={hideDefaults} />
            </div>
          </Scroller>
        </div>
      )}
    </div>
  );
}

/** The way back along the links that were followed. */
function Trail({ name }: { name: string }) {
  const session = useSession();
  const visited = useRef([""]).current;
  if (!visited.includes(name)) visited.push(name);
  visited.length = visited.indexOf(name) + 1;
  const previous = visited.at(-2) ?? "";

  // The link that was followed is gone, and the focus with it.
  const back = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (navigator.userActivation.isActive) back.current?.focus({ preventScroll: true });
  }, [name]);

  return (
    <>
      <button type="button" class="button record-back" ref={back} onClick={() => showRecord(session, previous)}>
        <span>← {previous || "All records"}</span>
      </button>
      <button type="button" class="button" onClick={() => startComparing(session, name)}>
        Compare…
      </button>
      <span class="spacer" />
    </>
  );
}
