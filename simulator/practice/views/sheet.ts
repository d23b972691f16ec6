import type { PracticeSession } from "../game/session.ts";
import { type PracticeCreature, SPELL_SLOT_COUNT } from "../game/setup.ts";
import { createButton, createElement, createPanel, type PageView, setText } from "./dom.ts";
import { createInputField } from "./field.ts";

/** The label of each sheet button, by its name in `Roll20.clickSheet`. */
export const SHEET_BUTTONS = {
  "death save": "Death save",
  "constitution check": "Constitution",
  "dexterity save": "Dexterity save",
  initiative: "Initiative",
  perception: "Perception",
  medicine: "Medicine",
  stealth: "Stealth",
  attack: "Attack",
  spell: "Spell",
  "hit die": "Hit Die",
  "short rest": "Short rest",
  "long rest": "Long rest",
};

function createCheckboxRowView(
  session: PracticeSession,
  creature: PracticeCreature,
  prefix: string,
  label: string,
): PageView {
  const boxes = [1, 2, 3].map((number) => {
    const name = `${prefix}${number}`;
    const box = createElement("input", { type: "checkbox", ariaLabel: `${label} ${number}` });
    box.onchange = () => session.editSheet(creature, name, box.checked ? "on" : "0");
    return { name, box };
  });
  const row = boxes.map(({ box }) => createElement("label", {}, box));
  return {
    element: createElement(
      "div",
      { className: `boxes ${prefix}` },
      createElement("span", {}, label),
      ...row,
    ),
    update() {
      for (const { name, box } of boxes)
        box.checked = ["on", "1"].includes(session.game.readField(creature.character.id, name));
    },
  };
}

/** A numeric input that accepts an absolute value, or a relative one such as `+2` or `-2`. */
function createCounterView(
  { name }: PracticeCreature,
  label: string,
  read: () => number,
  write: (value: number) => void,
  max?: number,
): PageView {
  const input = createInputField(`${name}'s ${label}`, (text) => {
    if (/^[+-]?\d+$/.test(text)) write((/^\d/.test(text) ? 0 : read()) + Number(text));
  });
  return {
    element: createElement("label", {}, label, input.element, max ? `/ ${max}` : ""),
    update: () => input.setValue(String(read())),
  };
}

export function createSheetView(session: PracticeSession, creature: PracticeCreature): PageView {
  const { game } = session;
  const { name, character } = creature;
  const sheet2024 = game.sheets2024.get(character.id);
  const readNumber = (attribute: string): number =>
    Number(game.readField(character.id, attribute)) || 0;

  const editField = (attribute: string, value: number) =>
    session.editSheet(creature, attribute, value);
  const createFieldCounter = (label: string, attribute: string, max?: number): PageView =>
    createCounterView(
      creature,
      label,
      () => readNumber(attribute),
      (value) => editField(attribute, value),
      max,
    );

  const hp = createElement("b");
  const ac = createElement("b");
  const dc = createElement("b");
  // Despite its name, the field counts the slots that are left on the 2014 sheet.
  const slotsField = "lvl1_slots_expended";
  const counters = [
    createFieldCounter("Temporary HP", "hp_temp"),
    createFieldCounter("Hit Dice", "hit_dice", readNumber("hit_dice_max")),
    createCounterView(
      creature,
      "Slots",
      () => sheet2024?.store.spellSlots.currentByLevel.FIRST ?? readNumber(slotsField),
      (remaining) => editField(slotsField, sheet2024 ? SPELL_SLOT_COUNT - remaining : remaining),
      SPELL_SLOT_COUNT,
    ),
  ];
  const whisperSwitch = createElement("input", { type: "checkbox", role: "switch" });
  whisperSwitch.onchange = () =>
    session.setRollVisibility(creature, whisperSwitch.checked ? "gm" : "public");
  const numbers = createElement(
    "div",
    { className: "numbers" },
    createElement("span", {}, "HP ", hp),
    createElement("span", {}, "AC ", ac),
    createElement("span", {}, "Spell DC ", dc),
    ...counters.map((view) => view.element),
    createElement("label", { className: "switch" }, whisperSwitch, "Whisper"),
  );
  const rows = [
    createCheckboxRowView(session, creature, "deathsave_succ", "Successes"),
    createCheckboxRowView(session, creature, "deathsave_fail", "Failures"),
  ];
  const saves = createElement("div", { className: "saves" }, ...rows.map((row) => row.element));
  const closedHint = createElement(
    "p",
    { className: "hint" },
    "The death save boxes open at 0 HP.",
  );
  const rollButtons = Object.entries(SHEET_BUTTONS).map(([action, label]) =>
    createButton(label, () => session.clickSheet(creature, action), {
      controlId: `sheet ${name} ${action}`,
    }),
  );
  const root = createPanel(
    "sheet",
    `${name}'s ${sheet2024 ? 2024 : 2014} sheet`,
    numbers,
    saves,
    closedHint,
    createElement("div", { className: "rolls" }, ...rollButtons),
  );

  function update(): void {
    root.hidden = !session.canControl(creature);
    setText(hp, String(readNumber("hp")));
    setText(ac, String(readNumber("ac")));
    setText(dc, String(readNumber("spell_save_dc")));
    closedHint.hidden = !sheet2024 || !!sheet2024.store.hitpoints.deathSaves?.open;
    saves.hidden = !closedHint.hidden;
    for (const view of [...counters, ...rows]) view.update();
  }
  return { element: root, update };
}
