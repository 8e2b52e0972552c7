import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { SessionContext } from "../session/hooks.ts";
import type { Session } from "../session/session.ts";
import { Divider } from "./Divider.tsx";
import { Notices } from "./Notices.tsx";
import { Problems } from "./Problems.tsx";
import { SourcePane } from "./SourcePane.tsx";
import { StatusBar } from "./StatusBar.tsx";
import { ViewPane } from "./ViewPane.tsx";
import "./shell.css";

interface WorkbenchProps {
  session: Session;
  /** Goes at the end of the status bar. */
  children?: ComponentChildren;
}

/** The sources beside a view of what they mean: all that the page and an embed have in common. */
export function Workbench({ session, children }: WorkbenchProps) {
  const [split, setSplit] = useState(48);
  return (
    <SessionContext.Provider value={session}>
      <div class="workbench">
        <Notices />
        <div class="panes" style={{ "--split": `${split}%` }}>
          <div class="pane">
            <SourcePane />
            <Problems />
          </div>
          <Divider percent={split} onMove={setSplit} />
          <ViewPane />
        </div>
        <StatusBar>{children}</StatusBar>
      </div>
    </SessionContext.Provider>
  );
}
