import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../errors.ts";
import { encodeLink } from "../project/link.ts";
import { findPack } from "../project/packs.ts";
import type { Project, ProjectFile } from "../project/project.ts";
import { useQuery, useSession } from "../session/hooks.ts";
import type { Session } from "../session/session.ts";
import { CopyButton, copy } from "../ui/CopyButton.tsx";
import { Popover } from "../ui/Popover.tsx";
import { plural } from "../ui/plural.ts";
import { showLink } from "./navigation.ts";
import { elementSnippet, iframeSnippet } from "./snippets.ts";

interface MadeLink {
  project: Project;
  fragment: string;
  url: string;
  copied?: boolean;
}

export function Share() {
  const session = useSession();
  const [{ link, refusal }, setResult] = useState<{ link?: MadeLink; refusal?: string }>({});
  const hasFolder = session.project.value.folder !== undefined;
  const parent = useRef<HTMLSpanElement>(null);

  useEffect(() => {
    const shareOnSave = (event: KeyboardEvent) => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      parent.current?.querySelector("button")?.click();
    };
    addEventListener("keydown", shareOnSave);
    return () => removeEventListener("keydown", shareOnSave);
  }, []);

  async function makeLink(project: Project) {
    try {
      const fragment = encodeLink(project);
      showLink(fragment);
      const made = { project, fragment, url: location.href };
      setResult({ link: made });
      const copied = await copy(made.url);
      setResult((latest) => (latest.link === made ? { link: { ...made, copied } } : latest));
    } catch (error) {
      setResult({ refusal: messageOf(error) });
    }
  }

  // A folder's files leave the browser only after the visitor has seen the list.
  const onPress = () => (hasFolder ? setResult({}) : makeLink(toShare(session)));
  return (
    <span ref={parent}>
      <Popover label="Share" primary onPress={onPress}>
        {() => (
          <div class="stack">
            {link ? <Link {...link} /> : hasFolder && <FolderConsent onAgree={makeLink} />}
            {refusal && (
              <p class="error-text" role="alert">
                {refusal}
              </p>
            )}
          </div>
        )}
      </Popover>
    </span>
  );
}

/** The project as its recipient should see it. With the folder's files, it no longer needs the folder. */
function toShare(session: Session, folderFiles?: ProjectFile[]): Project {
  const project = session.project.value;
  return {
    ...project,
    files: [...project.files, ...(folderFiles ?? [])].map(({ path, text }) => ({ path, text })),
    folder: folderFiles ? undefined : project.folder,
    packs: Object.fromEntries(Object.entries(project.packs).map(([id, old]) => [id, findPack(id)?.version ?? old])),
  };
}

function FolderConsent({ onAgree }: { onAgree(project: Project): void }) {
  const session = useSession();
  const [withIncluded, setWithIncluded] = useState(true);
  const { value: inUse } = useQuery("includedFiles");
  const isComplete = inUse !== undefined || session.status.value.kind === "failed";
  const isNeeded = (path: string) => path === session.project.value.main || inUse?.includes(path);
  const included = [...session.filesFromFolder].filter(([path]) => isNeeded(path) && !session.file(path));
  const carriesFolder = withIncluded && inUse !== undefined && session.folder.value !== undefined;
  const paths = [
    ...session.project.value.files.map(({ path }) => path),
    ...(carriesFolder ? included : []).map(([path]) => path),
  ];
  const agree = () => {
    const files = included.map(([path, bytes]) => ({ path, text: new TextDecoder().decode(bytes) }));
    onAgree(toShare(session, carriesFolder ? files : undefined));
  };
  return (
    <div class="stack">
      <p>Anyone with the link can read {plural(paths.length, "file")}:</p>
      <ul class="path-list mono" aria-label="Files in the link" tabIndex={0}>
        {paths.map((path) => (
          <li key={path}>{path}</li>
        ))}
      </ul>
      {included.length > 0 && (
        <label class="check">
          <input type="checkbox" checked={withIncluded} onChange={() => setWithIncluded(!withIncluded)} />
          Add the files that are not open. Without them, the reader needs a copy of the folder.
        </label>
      )}
      <button type="button" class="button primary" disabled={!isComplete} onClick={agree}>
        {isComplete ? "Make the link" : "Still reading…"}
      </button>
    </div>
  );
}

function Link({ project, fragment, url, copied }: MadeLink) {
  return (
    <div class="stack">
      <p role="status">The link is in the address bar{copied ? " and on your clipboard" : ""}.</p>
      <Copyable label="Link" text={url} />
      <Copyable label="Embed with a script" text={elementSnippet(project, fragment)} />
      <Copyable label="Embed in an iframe" text={iframeSnippet(fragment)} />
      <p class="hint">The link itself holds the files. No server stores them.</p>
    </div>
  );
}

function Copyable({ label, text }: { label: string; text: string }) {
  return (
    <div class="field">
      <span class="hint">{label}</span>
      <div class="row">
        <textarea
          class="input mono spacer one-line"
          aria-label={label}
          readOnly
          rows={1}
          value={text}
          onFocus={(event) => event.currentTarget.select()}
        />
        <CopyButton text={text} />
      </div>
    </div>
  );
}
