import type { ComponentType } from "preact";
import { useErrorBoundary, useLayoutEffect, useState } from "preact/hooks";
import { messageOf } from "../errors.ts";
import { useSession } from "../session/hooks.ts";
import { Tabs } from "../ui/Tabs.tsx";
import { type View, views } from "../views/registry.ts";

const tabs = views.map(({ id, title }) => ({ id, label: title }));

export function ViewPane() {
  const session = useSession();
  const view = views.find(({ id }) => id === session.project.value.view) ?? views[0];
  return (
    <div class="pane">
      <div class="bar">
        <Tabs label="Views" tabs={tabs} selected={view?.id} onSelect={(id) => session.update({ view: id })} />
      </div>
      {view && <LoadedView key={view.id} view={view} />}
    </div>
  );
}

/** A view that fails to load or to render must not take the editor down with it. */
function LoadedView({ view }: { view: View }) {
  const [loaded, setLoaded] = useState<{ Component?: ComponentType; error?: unknown }>({});
  const [renderError, retry] = useErrorBoundary();
  useLayoutEffect(() => {
    view.load().then(
      (module) => setLoaded({ Component: module.default }),
      (error) => setLoaded({ error }),
    );
  }, [view]);
  const error = loaded.error ?? renderError;
  return (
    <div class="view" role="tabpanel" aria-label={view.title} tabIndex={0}>
      {error ? (
        <p class="empty">
          This view could not be shown: {messageOf(error)}{" "}
          {renderError && (
            <button type="button" class="button" onClick={retry}>
              Try again
            </button>
          )}
        </p>
      ) : (
        loaded.Component && <loaded.Component />
      )}
    </div>
  );
}
