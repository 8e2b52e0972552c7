import { decodeLink } from "../project/link.ts";
import { mount } from "./mount.tsx";

mount(decodeLink(location.hash), document.body);
addEventListener("hashchange", () => location.reload());
