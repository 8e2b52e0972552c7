import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { useQuery } from "../../session/hooks.ts";
import { Prose } from "../../ui/Prose.tsx";
import "./common.css";

interface Control<T> {
  label: string;
  value: T;
  onChange(value: T): void;
}

interface TextProps extends Control<string> {
  placeholder?: string;
  list?: string;
  onFocus?(): void;
}

export function TextInput({ label, placeholder = label, onChange, ...others }: TextProps) {
  return (
    <input
      type="search"
      class="input"
      aria-label={label}
      placeholder={placeholder}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      onInput={(event) => onChange(event.currentTarget.value)}
      {...others}
    />
  );
}

type Suggester = "suggestClasses" | "suggestRecords";

/** Suggests names, from the first time that it has the focus. */
export function NameInput({ suggest, ...props }: TextProps & { suggest: Suggester }) {
  const id = useId();
  const [isUsed, setUsed] = useState(false);
  return (
    <>
      <TextInput {...props} list={id} onFocus={() => setUsed(true)} />
      <datalist id={id}>{isUsed && <Suggestions method={suggest} part={props.value} />}</datalist>
    </>
  );
}

function Suggestions({ method, part }: { method: Suggester; part: string }) {
  return useQuery(method, part).value?.map((name) => <option key={name} value={name} />);
}

export function Checkbox({ label, value, onChange }: Control<boolean>) {
  return (
    <label class="view-option">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

/** One of a few choices, all in view. */
export function Choice({ label, value, onChange, choices }: Control<string> & { choices: Record<string, string> }) {
  return (
    <fieldset class="choice" aria-label={label}>
      {Object.entries(choices).map(([id, title]) => (
        <button key={id} type="button" class="button" aria-pressed={id === value} onClick={() => onChange(id)}>
          {title}
        </button>
      ))}
    </fieldset>
  );
}

/** The part of a view that scrolls under its toolbar. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <section class="view-scroller" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

export function Refusal({ message }: { message: string | undefined }) {
  if (!message) return null;
  return (
    <p class="empty">
      <Prose text={message.charAt(0).toUpperCase() + message.slice(1)} />
    </p>
  );
}
