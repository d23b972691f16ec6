import { type BarNumber, BARS } from "../../roll20/objects.ts";
import type { PracticeSession } from "../game/session.ts";
import type { PracticeCreature } from "../game/setup.ts";
import { createButton, createElement, createListUpdater, type PageView, setText } from "./dom.ts";
import { createInputField } from "./field.ts";
import { renderIcon } from "./icons.ts";
import { renderMarkerChip } from "./markers.ts";

/** As in Roll20, a click selects one token, and a modifier key extends the selection. */
function handleTokenClick(
  session: PracticeSession,
  creature: PracticeCreature,
  event: MouseEvent,
): void {
  const isExtending = event.shiftKey || event.ctrlKey || event.metaKey;
  const { selected } = session.seat;
  const others = selected.filter((candidate) => candidate !== creature);
  if (selected.includes(creature) && (isExtending || !others.length)) session.select(others);
  else session.select(isExtending ? [...others, creature] : [creature]);
}

/** Bar 1 is HP. Another bar has a value only if the setting `shield-bar` names it. */
function createBarView(
  session: PracticeSession,
  creature: PracticeCreature,
  bar: BarNumber,
): PageView {
  const { name, token } = creature;
  const isHp = bar === 1;
  const commitInput = (text: string) => session.typeInBar(creature, text, bar);
  const valueField = createInputField(isHp ? `${name} HP` : `${name}'s shield HP`, commitInput);
  const maxLabel = createElement("span");
  const root = createElement(
    "label",
    isHp ? { className: "bar", controlId: `bar ${name}` } : { className: "bar shield" },
    ...(isHp ? [] : [renderIcon("shield")]),
    valueField.element,
    maxLabel,
  );

  function update(): void {
    const value = token.props[`bar${bar}_value`];
    const max = token.props[`bar${bar}_max`];
    const canControl = session.canControl(creature);
    root.hidden = (!canControl && !creature.player) || (!isHp && !max);
    root.style.setProperty("--fill-ratio", String(Number(value) / Number(max) || 0));
    valueField.element.disabled = !canControl;
    valueField.setValue(String(value));
    setText(maxLabel, `/ ${max}`);
  }
  return { element: root, update };
}

function createTokenView(session: PracticeSession, creature: PracticeCreature): PageView {
  const { name, token } = creature;
  const selectButton = createButton(name, (event) => handleTokenClick(session, creature, event), {
    className: "face",
    ariaLabel: `Select ${name}`,
    controlId: `token ${name}`,
  });
  selectButton.prepend(renderIcon(name));
  const bars = BARS.map((bar) => createBarView(session, creature, bar));
  const markers = createElement("ul", { className: "markers", ariaLabel: `${name}'s markers` });
  const updateMarkers = createListUpdater(markers, (marker: string) =>
    renderMarkerChip(marker, session.storedState.settings, () =>
      session.removeMarker(creature, marker),
    ),
  );
  const root = createElement(
    "div",
    { className: `token ${name} ${token.props.layer}` },
    selectButton,
    ...bars.map((bar) => bar.element),
    markers,
  );
  let settings = session.storedState.settings;

  function update(): void {
    const canControl = session.canControl(creature);
    root.hidden = !session.canSee(creature);
    root.classList.toggle("down", Number(token.props.bar1_value) <= 0);
    selectButton.ariaPressed = String(session.seat.selected.includes(creature));
    selectButton.disabled = !canControl;
    for (const bar of bars) bar.update();
    // With new settings, a marker that stays may mean something else.
    if (settings !== session.storedState.settings) updateMarkers([]);
    ({ settings } = session.storedState);
    updateMarkers(token.markers);
    for (const standUpButton of markers.querySelectorAll("button"))
      standUpButton.disabled = !canControl;
  }
  return { element: root, update };
}

export function createTokensView(session: PracticeSession): PageView {
  const tokens = session.creatures.map((creature) => createTokenView(session, creature));
  return {
    element: createElement("div", { className: "tokens" }, ...tokens.map((token) => token.element)),
    update: () => tokens.forEach((token) => token.update()),
  };
}
