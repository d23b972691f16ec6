import type { MarkerName } from "../../../src/rules/settings.ts";
import type { CreatureName } from "../game/setup.ts";
import { createElement } from "./dom.ts";

const HEART_PATH =
  "M12 21C5 15.5 2.5 12 2.5 8.5A5 5 0 0 1 12 6.3a5 5 0 0 1 9.5 2.2c0 3.5-2.5 7-9.5 12.5z";
const SHIELD_PATH = "M12 2l8 3v7c0 5-3.5 8.2-8 10-4.5-1.8-8-5-8-10V5z";

/** SVG path data for a 24 by 24 view box. */
const ICON_PATHS: Record<MarkerName | CreatureName | "other" | "handout" | "shield", string> = {
  unconscious: "M3 11h8l-8 10h8M14 3h7l-7 8h7",
  failures: "M8 21v-3.5a8.5 8.5 0 1 1 8 0V21zM12 18v3M8.5 10v2M15.5 10v2",
  successes: "M4 13l5 6L20 5",
  carried: `${HEART_PATH}M12 6.3l-2 4.7 4 2-2 4`,
  stable: "M2 12h5l3-7 4 14 3-7h5",
  downed: "M12 3v13M6 10l6 6 6-6M4 21h16",
  saves: HEART_PATH,
  "last-stand":
    "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-2.5 1.5-4.5 3-6 .5 2 1.5 3 2.5 3C10 8 10 5 12 2z",
  spent: "M5 2h14M5 22h14M7 2v4l10 12v4M17 2v4L7 18v4",
  prone: "M2 20h20M2.5 13a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M10 15h5l3-5 4 6",
  "shield-broken": `${SHIELD_PATH}M12 2l-2 6 4 3-2 4`,
  "shield-destroyed": "M9 3L2 5v7c0 5 3 8 7 10l1-7-3-4zM14 2l8 3v7c0 5-3 8-8 10l2-8-3-4z",
  dead: "M5 5l14 14M19 5L5 19",
  other: "M5 12a7 7 0 1 0 14 0 7 7 0 1 0-14 0",
  shield: SHIELD_PATH,
  handout: "M5 2h10l4 4v16H5zM9 11h6M9 16h6",
  Brann: "M5 19v-8a7 7 0 0 1 14 0v8l-5 3v-7l3-1v-3H7v3l3 1v7zM12 1v6",
  Sable:
    "M12 2C7 5 4 10 4 16l8 6 8-6c0-6-3-11-8-14zM7 14c1-3 3-5 5-6 2 1 4 3 5 6l-5 4zM10.3 13.2h.1M13.6 13.2h.1",
  Ogre: "M7 6a6.5 6.5 0 0 1 10 0l3 9c0 4-3 6-8 6s-8-2-8-6zM8 9l2.5 1.5M16 9l-2.5 1.5M8 13.5l.8 3.5h6.4l.8-3.5M6 9L2 8l3 4M18 9l4-1-3 4",
  Goblin:
    "M7 9a5.2 5.2 0 0 1 10 0l6-3-3 7-3 1c-.5 4-2.5 6-5 6s-4.5-2-5-6l-3-1-3-7zM9 11l1.5 1M15 11l-1.5 1M10 16h4",
};

export function renderIcon(name: keyof typeof ICON_PATHS): HTMLElement {
  const innerHTML = `<svg viewBox="0 0 24 24"><path d="${ICON_PATHS[name]}"/></svg>`;
  return createElement("span", { className: "icon", ariaHidden: "true", innerHTML });
}
