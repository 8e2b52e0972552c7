import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { RootProposal } from "tdlab";
import { messageOf } from "../../errors.ts";
import type { Folder } from "../../project/folder.ts";
import { baseName } from "../../project/project.ts";
import { useSession } from "../../session/hooks.ts";
import { Icon } from "../../ui/Icon.tsx";
import { plural } from "../../ui/plural.ts";
import { browsing } from "./opening.ts";
import { openInFolder, proposeRoots } from "./proposal.ts";

const MAX_LISTED = 100;

/** Asks which file of a folder to open, and then which root to evaluate it through. */
export function FolderDialog() {
  return browsing.value ? <Steps folder={browsing.value} /> : null;
}

function Steps({ folder }: { folder: Folder }) {
  const session = useSession();
  const dialog = useRef<HTMLDialogElement>(null);
  const [choice, setChoice] = useState<{ path: string; proposals?: RootProposal[] }>();
  const [error, setError] = useState<string>();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  const onClose = () => {
    browsing.value = undefined;
  };
  const fail = (cause: unknown) => {
    setChoice(undefined);
    setError(messageOf(cause));
  };
  const open = (path: string, proposal?: RootProposal) =>
    openInFolder(session, folder, path, proposal).then(close, fail);

  async function choose(path: string) {
    setError(undefined);
    setChoice({ path });
    const isEvaluated = session.folder.value === folder && session.filesFromFolder.has(path);
    if (isEvaluated) return open(path);
    const proposals = await proposeRoots(folder, path);
    if (!dialog.current?.open) return;
    if (proposals.length === 1) await open(path, proposals[0]);
    else setChoice({ path, proposals });
  }

  return (
    <dialog ref={dialog} class="panel folder-dialog" aria-label={`Open a file of ${folder.name}`} onClose={onClose}>
      <div class="stack">
        <div class="row">
          <h2 class="spacer">{choice ? baseName(choice.path) : `Open a file of ${folder.name}`}</h2>
          <button type="button" class="button quiet" aria-label="Cancel" onClick={close}>
            <Icon name="close" />
          </button>
        </div>
        {error && <p class="error-text">{error}</p>}
        {!choice && <FileList folder={folder} onChoose={(path) => choose(path).catch(fail)} />}
        {choice && !choice.proposals && <progress aria-label="Looking for the files that include it" />}
        {choice?.proposals && (
          <Roots path={choice.path} proposals={choice.proposals} onChoose={(root) => open(choice.path, root)} />
        )}
      </div>
    </dialog>
  );
}

function FileList({ folder, onChoose }: { folder: Folder; onChoose(path: string): void }) {
  const [filter, setFilter] = useState("");
  const sources = useMemo(() => folder.sources(), [folder]);
  const words = filter.toLowerCase().split(/\s+/);
  const matches = sources.filter((path) => words.every((word) => path.toLowerCase().includes(word)));
  return (
    <>
      <input
        class="input"
        aria-label="Filter the files"
        placeholder="Filter, as in “riscv instrinfo”"
        autofocus
        value={filter}
        onInput={(event) => setFilter(event.currentTarget.value)}
        onKeyDown={({ key }) => key === "Enter" && matches[0] && onChoose(matches[0])}
      />
      <div class="menu file-list">
        {matches.slice(0, MAX_LISTED).map((path) => (
          <button key={path} type="button" class="menu-item mono" onClick={() => onChoose(path)}>
            {path}
          </button>
        ))}
      </div>
      <p class="hint" role="status">
        {plural(matches.length, "file")}
        {matches.length > MAX_LISTED && `, of which the first ${MAX_LISTED} are listed`}
      </p>
    </>
  );
}

interface RootsProps {
  path: string;
  proposals: RootProposal[];
  onChoose(proposal: RootProposal): void;
}

function Roots({ path, proposals, onChoose }: RootsProps) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => list.current?.querySelector("button")?.focus(), []);
  return (
    <>
      <p>Other files include this one, and it may make sense only as a part of them. Which should be evaluated?</p>
      <div class="menu" ref={list}>
        {proposals.map((proposal, index) => (
          <button key={proposal.root} type="button" class="menu-item" onClick={() => onChoose(proposal)}>
            <span>
              <b>{baseName(proposal.root)}</b>
              {proposal.root === path && " by itself"}
              {index === 0 && " (recommended)"}
            </span>
            <span class="hint">{[...proposal.includeDirs.map((dir) => `-I ${dir}`), proposal.root].join(" ")}</span>
          </button>
        ))}
      </div>
    </>
  );
}
