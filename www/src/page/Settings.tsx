import { useState } from "preact/hooks";
import { headerPacks } from "../project/packs.ts";
import { LLVM_VERSIONS, type Project } from "../project/project.ts";
import { useSession } from "../session/hooks.ts";
import { Popover } from "../ui/Popover.tsx";

export function Settings() {
  return (
    <Popover label="Settings" icon="settings">
      {() => <Fields />}
    </Popover>
  );
}

function Fields() {
  const session = useSession();
  const { settings, packs } = session.project.value;
  const change = (changes: Partial<Project["settings"]>) => session.update({ settings: { ...settings, ...changes } });
  const { includeDirs, defines, llvmVersion } = settings;
  return (
    <div class="stack">
      <Lines
        label="Include folders"
        flag="-I"
        values={includeDirs}
        onChange={(dirs) => change({ includeDirs: dirs })}
      />
      <Lines label="Macros" flag="-D" values={defines} onChange={(names) => change({ defines: names })} />
      <label class="field">
        Language version
        <select
          class="input"
          value={llvmVersion}
          onChange={(event) => change({ llvmVersion: Number(event.currentTarget.value) })}
        >
          {LLVM_VERSIONS.map((version) => (
            <option key={version} value={version}>
              LLVM {version}
            </option>
          ))}
        </select>
      </label>
      <fieldset class="field">
        <legend>Header packs</legend>
        {headerPacks.map(({ id, title, version }) => {
          const { [id]: enabled, ...others } = packs;
          const toggle = () => session.update({ packs: enabled ? others : { ...others, [id]: version } });
          return (
            <label key={id} class="row">
              <input type="checkbox" checked={enabled !== undefined} onChange={toggle} />
              {title} <span class="hint">{version}</span>
            </label>
          );
        })}
      </fieldset>
    </div>
  );
}

interface LinesProps {
  label: string;
  flag: string;
  values: string[];
  onChange(values: string[]): void;
}

function Lines({ label, flag, values, onChange }: LinesProps) {
  const [text, setText] = useState(values.join("\n"));
  const onInput = (typed: string) => {
    setText(typed);
    onChange(typed.split("\n").flatMap((line) => line.trim() || []));
  };
  return (
    <label class="field">
      <span>
        {label} <span class="hint">{flag}, one on each line</span>
      </span>
      <textarea
        class="input mono"
        rows={3}
        spellcheck={false}
        autocapitalize="off"
        value={text}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </label>
  );
}
