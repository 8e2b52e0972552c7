import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "./Icon.tsx";
import "./popover.css";

interface PopoverProps {
  label: string;
  icon?: IconName;
  /** Leaves the label to screen readers and the tooltip. */
  iconOnly?: boolean;
  primary?: boolean;
  /** If given, pressing the button again calls this again and leaves the panel open. */
  onPress?(): void;
  children(close: () => void): ComponentChildren;
}

/** A button with a panel that Escape or a click elsewhere closes. Its contents exist only while it is open. */
export function Popover({ label, icon, iconOnly, primary, onPress, children }: PopoverProps) {
  const id = useId();
  const panel = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        class={primary ? "button primary" : "button quiet"}
        title={label}
        aria-label={label}
        popovertarget={id}
        popovertargetaction={onPress ? "show" : "toggle"}
        onClick={onPress}
      >
        {icon && <Icon name={icon} />}
        {!iconOnly && <span class={icon && "wide-only"}>{label}</span>}
      </button>
      <div
        id={id}
        ref={panel}
        class="panel popover"
        popover="auto"
        role="dialog"
        aria-label={label}
        onBeforeToggle={(event) => setOpen(event.newState === "open")}
      >
        {isOpen && children(() => panel.current?.hidePopover())}
      </div>
    </>
  );
}
