import { useSession } from "../session/hooks.ts";
import { Icon } from "../ui/Icon.tsx";

export function Notices() {
  const { notices } = useSession();
  const dismiss = (notice: string) => {
    notices.value = notices.value.filter((other) => other !== notice);
  };
  return (
    <div role="alert">
      {notices.value.map((notice) => (
        <div key={notice} class="notice">
          <Icon name="note" />
          <p>{notice}</p>
          <button type="button" class="button quiet" aria-label="Dismiss" onClick={() => dismiss(notice)}>
            <Icon name="close" />
          </button>
        </div>
      ))}
    </div>
  );
}
