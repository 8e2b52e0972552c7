import { useState } from "preact/hooks";
import { Code } from "../../editor/Code.tsx";
import { useQuery } from "../../session/hooks.ts";
import { LocationLink } from "../../ui/LocationLink.tsx";
import { plural } from "../../ui/plural.ts";
import "./records.css";

const PAGE = 50;

export default function Records() {
  const [count, setCount] = useState(PAGE);
  const { value: page, error } = useQuery("ownRecords", 0, count);
  return (
    <div class="records" data-testid="records">
      {error && <p class="empty">{error}</p>}
      {page?.total === 0 && <p class="empty">The records that your files define appear here.</p>}
      {page?.records.map(({ name, text, location }) => (
        <article key={name} class="record">
          <LocationLink place={location} />
          <Code text={text.trimEnd()} />
        </article>
      ))}
      {page && page.total > count && (
        <button type="button" class="button" onClick={() => setCount(count + PAGE)}>
          Show more of the {plural(page.total, "record")}
        </button>
      )}
    </div>
  );
}
