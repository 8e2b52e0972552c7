const CIRCLE = "M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5Z";

const PATHS = {
  book: "M8 4c-1.5-1.2-3.5-1.4-6-1.2v9.5c2.5-.2 4.5 0 6 1.2 1.5-1.2 3.5-1.4 6-1.2V2.8C11.5 2.6 9.5 2.8 8 4Zm0 0v9.5",
  close: "m4 4 8 8m0-8-8 8",
  error: `${CIRCLE}M5.8 5.8l4.4 4.4m0-4.4-4.4 4.4`,
  external: "M9 2.5h4.5V7m0-4.5L7.5 8.5M6 3.5H2.5v10h10V10",
  folder: "M1.75 3.25h4.5l1.5 1.75h6.5v7.75H1.75Z",
  lock: "M3.5 7.25h9v6.5h-9Zm2 0V5a2.5 2.5 0 0 1 5 0v2.25",
  more: "M2.5 8h1m4 0h1m4 0h1",
  note: `${CIRCLE}M8 7.5V11m0-6v.1`,
  play: "M5 3.5v9L12 8Z",
  plus: "M8 3v10M3 8h10",
  settings: "M2 4.5h7m3 0h2M2 11.5h2m3 0h7M9 2.5v4m-2 3v4",
  theme: `${CIRCLE}M8 1.75v12.5M8 5h5.4M8 8h6.2M8 11h5.4`,
  warning: "M8 2 1.5 13.5h13ZM8 6.5v3m0 2v.1",
};

export type IconName = keyof typeof PATHS;

/** Decoration only: the control that holds it must have a name of its own. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
