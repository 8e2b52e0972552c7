import { SessionContext } from "../session/hooks.ts";
import { Workbench } from "../shell/Workbench.tsx";
import { siteUrl } from "../site.ts";
import { Icon } from "../ui/Icon.tsx";
import { ExamplesMenu } from "./ExamplesMenu.tsx";
import { FolderBar } from "./folders/FolderBar.tsx";
import { FolderDialog } from "./folders/FolderDialog.tsx";
import { dropTarget } from "./folders/opening.ts";
import logo from "./logo.svg";
import { currentSession } from "./navigation.ts";
import { OpenMenu } from "./OpenMenu.tsx";
import { Settings } from "./Settings.tsx";
import { Share } from "./Share.tsx";
import { toggleTheme } from "./theme.ts";
import "./page.css";

export function App() {
  const session = currentSession.value;
  if (!session) return null;
  return (
    <SessionContext.Provider value={session}>
      <header class="masthead">
        <h1>
          <img src={logo} alt="" width={22} height={22} />
          tdlab
        </h1>
        <ExamplesMenu />
        <OpenMenu />
        <Settings />
        <span class="spacer" />
        <button type="button" class="button quiet" title="Switch theme" aria-label="Switch theme" onClick={toggleTheme}>
          <Icon name="theme" />
        </button>
        <Share />
      </header>
      <main {...dropTarget(session)}>
        <FolderBar />
        <Workbench key={session} session={session}>
          <span>
            tdlab {import.meta.env.TDLAB_VERSION} · LLVM {session.project.value.settings.llvmVersion}
          </span>
          <a href={siteUrl("packs/LICENSE.txt")} target="_blank" rel="noreferrer" title="The licence of LLVM's headers">
            Licence
          </a>
        </Workbench>
        <FolderDialog />
      </main>
    </SessionContext.Provider>
  );
}
