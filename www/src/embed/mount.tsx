import "../ui/base.css";
import { render } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { messageOf } from "../errors.ts";
import { encodeLink } from "../project/link.ts";
import { isEdited, type Project } from "../project/project.ts";
import { Session } from "../session/session.ts";
import { Workbench } from "../shell/Workbench.tsx";
import { siteUrl } from "../site.ts";
import { Icon } from "../ui/Icon.tsx";
import { projectOf } from "./source.ts";
import "./embed.css";

/** Shows the project, or why there is none, and says which. */
export async function mount(project: Promise<Project>, container: HTMLElement): Promise<boolean> {
  try {
    render(<Embed original={await project} />, container);
    return true;
  } catch (error) {
    render(
      <div class="problems-summary error-text" role="alert" data-testid="problems">
        error: {messageOf(error)}
      </div>,
      container,
    );
    return false;
  }
}

/** Returns the function that takes the embed down. */
export async function mountElement(element: HTMLElement, container: HTMLElement, hideChildren: () => void) {
  if (await mount(projectOf(element), container)) hideChildren();
  return () => render(null, container);
}

function Embed({ original }: { original: Project }) {
  const [session, setSession] = useState(() => new Session(original));
  useEffect(() => () => session.close(), [session]);
  const project = session.project.value;
  const link = useMemo(() => linkTo(project), [project]);
  return (
    <Workbench key={session} session={session}>
      {isEdited(project, original) && (
        <button type="button" class="embed-action" onClick={() => setSession(new Session(original))}>
          Reset
        </button>
      )}
      {link ? (
        <a class="embed-action" href={link} target="_blank" rel="noopener">
          Open in playground <Icon name="external" />
        </a>
      ) : (
        <span>Too large for a link</span>
      )}
    </Workbench>
  );
}

function linkTo(project: Project): string | undefined {
  try {
    return siteUrl(`#${encodeLink(project)}`);
  } catch {
    return undefined;
  }
}
