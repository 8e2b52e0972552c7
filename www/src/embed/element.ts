import { siteUrl } from "../site.ts";

/** Defines `<td-playground>`. embed.js calls this with the path of the site's style sheet. */
export function define(styleSheet: string): void {
  if (customElements.get("td-playground")) return;

  const comingIntoView = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        comingIntoView.unobserve(target);
        (target as Playground).start();
      }
    },
    { rootMargin: "200px" },
  );

  /** Until it starts, and if it cannot, the element shows its children as any other would. */
  class Playground extends HTMLElement {
    private hasStarted = false;
    private stop: (() => void) | undefined;

    connectedCallback(): void {
      if (!this.hasStarted) comingIntoView.observe(this);
    }

    disconnectedCallback(): void {
      comingIntoView.unobserve(this);
      // An element that is only being moved is connected again by then, and keeps its edits.
      queueMicrotask(() => this.stopIfRemoved());
    }

    private stopIfRemoved(): void {
      if (this.isConnected || !this.stop) return;
      this.stop();
      this.stop = undefined;
      this.hasStarted = false;
    }

    async start(): Promise<void> {
      this.hasStarted = true;
      const root = this.shadowRoot ?? this.attachShadow({ mode: "open" });
      const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: siteUrl(styleSheet) });
      const children = document.createElement("slot");
      root.replaceChildren(link, children);
      const [{ mountElement }] = await Promise.all([import("./mount.tsx"), loaded(link), documentParsed()]);
      const container = Object.assign(document.createElement("div"), { className: "tdlab embed" });
      // The page's shortcuts cannot see that the focus is in an editor, and would take what is typed.
      for (const type of ["keydown", "keypress", "keyup"]) {
        container.addEventListener(type, (event) => event.stopPropagation());
      }
      root.append(container);
      this.stop = await mountElement(this, container, () => children.remove());
      this.stopIfRemoved();
    }
  }

  customElements.define("td-playground", Playground);
}

const loaded = (link: HTMLLinkElement) =>
  new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => reject(new Error(`${link.href} could not be loaded`));
  });

async function documentParsed(): Promise<void> {
  if (document.readyState !== "loading") return;
  await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
}
