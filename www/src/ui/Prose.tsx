/** A message of the core, whose names are in backquotes. If those do not pair up, one is the user's, and all stay. */
export function Prose({ text }: { text: string }) {
  const parts = text.split("`");
  return <>{parts.length % 2 ? parts.map((part, index) => (index % 2 ? <code>{part}</code> : part)) : text}</>;
}
