import { baseName } from "../project/project.ts";
import { useSession } from "../session/hooks.ts";
import type { Place } from "../session/session.ts";

/** `file:line`, which shows that place in its editor. */
export function LocationLink({ place }: { place: Place }) {
  const session = useSession();
  if (!place.file) return null;
  return (
    <button type="button" class="location" title={place.file} onClick={() => session.reveal(place)}>
      {baseName(place.file)}:{place.line}
    </button>
  );
}
