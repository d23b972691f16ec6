import { MARKER_DESCRIPTIONS } from "../../../src/cards/setting-descriptions.ts";
import {
  DEFAULT_MARKER_TAGS,
  MARKER_NAMES,
  type MarkerName,
  type Settings,
} from "../../../src/rules/settings.ts";
import { createButton, createElement } from "./dom.ts";
import { renderIcon } from "./icons.ts";

/** `#` is replaced by the marker's badge number, and `(s)` is the plural suffix. */
const LABEL_TEMPLATES: Record<MarkerName, string> = {
  unconscious: "Unconscious",
  failures: "# failure(s)",
  successes: "# success(es)",
  carried: "Carries # failure(s)",
  stable: "Stable",
  downed: "Downed",
  saves: "# Death Save(s) left",
  "last-stand": "Last Stand: # turn(s)",
  spent: "Spent",
  prone: "Prone",
  "shield-broken": "Shield broken",
  "shield-destroyed": "Shield destroyed",
  dead: "Dead",
};

function formatLabel(name: MarkerName, count: string): string {
  return LABEL_TEMPLATES[name].replace("#", count).replace(/\((\w+)\)/, count === "1" ? "" : "$1");
}

/** `marker` is in Roll20's format, such as "skull@2". Only Prone can be removed by a click. */
export function renderMarkerChip(
  marker: string,
  settings: Settings,
  removeMarker: () => void,
): HTMLElement {
  const [tag = "", count = "1"] = marker.split("@");
  // The settings may map two marker names to the same `tag`.
  const names = MARKER_NAMES.filter((markerName) => settings[`marker-${markerName}`] === tag);
  const [name] = names;
  if (!name)
    return createElement(
      "li",
      { className: "marker" },
      renderIcon("other"),
      marker.replace("@", " "),
    );
  const meaning = names.map((markerName) => formatLabel(markerName, count)).join(" or ");
  const label = tag === DEFAULT_MARKER_TAGS[name] ? meaning : `${meaning} (${tag})`;
  const properties = { className: `marker ${name}`, title: MARKER_DESCRIPTIONS[name] };
  if (name !== "prone") return createElement("li", properties, renderIcon(name), label);
  const standUpButton = createButton(label, removeMarker, {
    ...properties,
    ariaLabel: "Prone: stand up",
  });
  standUpButton.prepend(renderIcon(name));
  return createElement("li", {}, standUpButton);
}
