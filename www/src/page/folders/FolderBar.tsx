import { baseName } from "../../project/project.ts";
import { useSession } from "../../session/hooks.ts";
import { Icon } from "../../ui/Icon.tsx";
import { browsing, isListing, reloadFolder } from "./opening.ts";

export function FolderBar() {
  const session = useSession();
  const { folder: name, main } = session.project.value;
  const folder = session.folder.value;
  if (name === undefined && !isListing.value) return null;
  const browse = () => {
    browsing.value = folder;
  };
  return (
    <section class="bar folder-bar" aria-label="Folder">
      <Icon name="folder" />
      {isListing.value ? (
        <progress aria-label="Listing the folder" />
      ) : (
        <>
          <span class="spacer">
            {folder
              ? `${name} · evaluating ${baseName(main)}`
              : `This project reads its other files from the folder ${name}.`}
          </span>
          {folder && (
            <button type="button" class="button quiet" onClick={browse}>
              Go to file…
            </button>
          )}
          <button type="button" class={folder ? "button quiet" : "button"} onClick={() => reloadFolder(session)}>
            {folder ? "Reload from disk" : "Choose the folder"}
          </button>
        </>
      )}
    </section>
  );
}
