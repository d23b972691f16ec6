// Converts external edits to actions, in the order that their authors intended.
import type { Roll20Object } from "../../roll20/objects.ts";
import { getTokenMarkers } from "../../roll20/tokens.ts";
import type { DamageAction } from "../../rules/action.ts";
import {
  type Creature,
  hasCondition,
  isHero,
  isManaged,
  unpackCreature,
} from "../../rules/creature.ts";
import { getDeathRule } from "../../rules/death-rule-registry.ts";
import { includesMarker } from "../../rules/display/markers.ts";
import { getApparentCreature } from "../../rules/display/secrets.ts";
import { getTypedHp } from "../../rules/history/history-window.ts";
import { convertHpEditToAction, mayOverheal } from "../../rules/hit-points.ts";
import type { ExternalEdit, ExternalEditOf, HpValues } from "../../sheets/sheet.ts";
import { getCreatureRecord } from "../../state/creatures.ts";
import { getLatestId } from "../../state/ids.ts";
import { getSettings } from "../../state/settings.ts";
import { getTokenDisplay } from "../../state/write-records.ts";
import { getLast } from "../../util/array.ts";
import { applyAmendment, proposeAmendment } from "../creatures/amendments.ts";
import type { CreatureHandle } from "../creatures/handles.ts";
import type { LoadedCreature } from "../creatures/loaded-creature.ts";
import type { Outbox } from "../messages/outbox.ts";
import { applySheetEdit } from "./sheet-edits.ts";

/**
 * Drains both edit queues. The order is: ticked boxes, Hit Dice spent while down, HP edits, cleared
 * boxes, and the other sheet edits.
 */
export function dequeueEdits({ id, hitPoints, sheet }: CreatureHandle): ExternalEdit[] {
  const sheetEdits = sheet.editQueue.drain();
  // For a hero who is up, Hit Dice follow the HP edits, so that the card's Undo reverts the rest.
  const isUp = hasCondition(getCreatureRecord(id).creature, "up");
  const precedesHpEdits = (edit: ExternalEdit): boolean =>
    !isUp && edit.type === "hit-dice" && edit.remainingDelta < 0;
  const boxEntries = sheetEdits.flatMap((edit) =>
    edit.type === "boxes" ? Object.entries(edit.boxes) : [],
  );
  const mergedBoxEdits: ExternalEdit[] = boxEntries.length
    ? [{ type: "boxes", boxes: Object.fromEntries(boxEntries) }]
    : [];
  const hasTicks = boxEntries.some(([, count]) => count > 0);
  return [
    ...(hasTicks ? mergedBoxEdits : []),
    ...sheetEdits.filter(precedesHpEdits),
    ...hitPoints.editQueue.drain(),
    ...(hasTicks ? [] : mergedBoxEdits),
    ...sheetEdits.filter((edit) => !precedesHpEdits(edit) && edit.type !== "boxes"),
  ];
}

export function getHpValuesBeforeEdits(hpValues: HpValues, edits: ExternalEdit[]): HpValues {
  const hpEdit = edits.find((edit) => edit.type === "hp");
  const tempHpEdit = edits.find((edit) => edit.type === "temp");
  return {
    ...hpValues,
    hp: hpEdit ? (hpEdit.from ?? hpEdit.to) : hpValues.hp,
    tempHp: tempHpEdit?.from ?? hpValues.tempHp,
  };
}

function syncMaxHp(loaded: LoadedCreature, { hp, maxHp, isMaxBlank }: HpValues): void {
  const { creature } = loaded;
  if (maxHp === undefined || Math.max(0, maxHp) === creature.maxHp) return;
  const isBlankAndFull = hp === undefined && creature.hp === creature.maxHp;
  loaded.applyAction({
    type: "sync-values",
    maxHp: Math.max(0, maxHp),
    ...(isBlankAndFull && { hp: maxHp }),
    ...(maxHp <= 0 && !isMaxBlank && !isBlankAndFull && { drained: true }),
  });
}

/** Returns `creature.hp`, clamped to 0 if its bar or sheet cannot hold a negative value. */
export const getDisplayedHp = ({
  handle,
  creature,
}: Pick<LoadedCreature, "handle" | "creature">): number =>
  handle.hitPoints.stopsAtZero ? Math.max(0, creature.hp) : creature.hp;

/**
 * Whether the creature was reset and still has the same HP. If so, it stays unmanaged after a
 * restart or a slow sheet's late event.
 */
export function isUnchangedSinceReset(handle: CreatureHandle): boolean {
  const { creature, history } = getCreatureRecord(handle.id);
  if (isManaged(creature) || !history.length) return false;
  const expectedHp = getDisplayedHp({ handle, creature });
  return (handle.hitPoints.read().hp ?? expectedHp) === expectedHp;
}

/** Whether the creature has `hp <= 0` under a rule with saves, and is not known to be dead. */
const isDown = ({ creature }: LoadedCreature): boolean =>
  creature.hp <= 0 &&
  !!getDeathRule(creature).saves &&
  !hasCondition(getApparentCreature(creature), "dead");

/** Emits a rule event if the HP edit just applied to `previous` has a second interpretation. */
function reportAmbiguousEdit(
  loaded: LoadedCreature,
  previous: Creature,
  { to, alternativeFrom }: ExternalEditOf<"hp">,
  from: number,
): void {
  const { hp, maxHp } = previous;
  const entryId = getLatestId();
  const otherHp = hp + to - (alternativeFrom ?? from);
  // At -7 of 9 HP the 2024 sheet shows 0, and healing of 10 takes it to 9 as full healing would.
  const mayBeClamped = hp < 0 && from === 0 && to === maxHp && getSettings().healing === "add";
  if (alternativeFrom !== undefined && otherHp <= maxHp)
    loaded.addEvent({ type: "ambiguous-edit", entryId, from, to, otherHp, visibility: "gm" });
  else if (mayBeClamped && loaded.creature.hp > 0)
    loaded.addEvent({ type: "ambiguous-healing", entryId, from: hp, maxHp, visibility: "private" });
}

/** If `edit` is damage, the fields of `combinedHit` override those of its action. */
function applyHpEdit(
  loaded: LoadedCreature,
  edit: ExternalEditOf<"hp">,
  tempHp: number,
  combinedHit?: Partial<DamageAction>,
): void {
  const { from, to } = edit;
  const previous = loaded.creature;
  if (from === null) {
    if (to !== getDisplayedHp(loaded)) loaded.applyAction({ type: "sync-values", hp: to });
    if (tempHp !== previous.tempHp) loaded.applyAction({ type: "sync-values", tempHp });
    return;
  }
  if (from === to) return;
  const allowsOverheal = mayOverheal(previous, getSettings());
  const action = convertHpEditToAction(previous, { from, to }, { allowsOverheal });
  if (action.type === "damage") {
    const isLowerBound = to === 0 && isHero(previous);
    loaded.applyAction({ ...action, ...combinedHit, ...(isLowerBound && { isLowerBound }) });
  } else {
    loaded.applyAction(action);
  }
  reportAmbiguousEdit(loaded, previous, edit, from);
}

/**
 * Lowering temporary HP is damage. Clearing it is not, since that is how a spell or a Wild Shape
 * ends. The exception is at 0 HP, where a sheet that clamps to 0 shows nothing else of any hit.
 */
function applyTempHpEdit(
  loaded: LoadedCreature,
  { from, to }: ExternalEditOf<"temp">,
  { isHpEdited }: { isHpEdited: boolean },
): void {
  const isLowerBound = to === 0 && !isHpEdited && isDown(loaded) && loaded.creature.tempHp > 0;
  const isHit = to < from && (to !== 0 || isLowerBound) && getSettings()["temp-hp"] === "on";
  if (isHit)
    loaded.applyAction({ type: "damage", amount: from - to, includesTempHp: true, isLowerBound });
  else loaded.applyAction({ type: "sync-values", tempHp: Math.max(0, to) });
}

/** Beyond20 deals 12 by clearing 5 temporary HP and subtracting 7 HP. That is one hit of 12. */
function findCombinedHit(
  loaded: LoadedCreature,
  edits: ExternalEdit[],
): Partial<DamageAction> | undefined {
  const [hpEdit, ...laterHpEdits] = edits.filter((edit) => edit.type === "hp");
  if (!hpEdit || hpEdit.from === null || laterHpEdits.length) return undefined;
  const tempHpEdits = edits.filter((edit) => edit.type === "temp");
  if (getLast(tempHpEdits)?.to !== 0 || getSettings()["temp-hp"] !== "on") return undefined;
  const action = convertHpEditToAction(loaded.creature, { from: hpEdit.from, to: hpEdit.to });
  if (action.type !== "damage") return undefined;
  return { amount: action.amount + tempHpEdits[0]!.from, includesTempHp: true };
}

/** If the 2024 sheet went from 6 to 0 and its bar then shows -9, amends the hit of 6 to 15. */
function applyExcessDamage(loaded: LoadedCreature, excessDamage: number): void {
  const hit = getLast(
    loaded.historyWindow.hits.filter(
      ({ action }) => action.typed?.to === 0 || action.includesTempHp,
    ),
  );
  if (!hit) return;
  const damage = hit.action.amount + excessDamage;
  applyAmendment(loaded, proposeAmendment(loaded, "wrong-number", hit.id, { damage }));
}

function retractLatestEdit(loaded: LoadedCreature, to: number): void {
  const entry = getLast(loaded.historyWindow.entries);
  if (!entry || getTypedHp(entry) !== to) return;
  const { hp } = unpackCreature(entry.before);
  applyAmendment(loaded, proposeAmendment(loaded, "correct", entry.id, { hp }));
}

function wasProneMarkerRemoved({ handle, creature }: LoadedCreature): boolean {
  const hasLostMarker = (token: Roll20Object): boolean =>
    includesMarker("prone", getTokenDisplay(token.id)?.markers ?? [], getSettings()) &&
    !includesMarker("prone", getTokenMarkers(token), getSettings());
  return creature.prone && handle.tokens.some(hasLostMarker);
}

/** Non-numeric `text` is always reported, and an empty `text` only for a living hero. */
function reportInvalidText(loaded: LoadedCreature, { field, text }: ExternalEditOf<"text">): void {
  const { creature } = loaded;
  if (text || (isHero(creature) && !hasCondition(getApparentCreature(creature), "dead")))
    loaded.addEvent({ type: "invalid-text", field, text, visibility: "private" });
}

/**
 * SmartAoE writes 0 for a hit at -3 HP, which is damage of an unknown amount and not 3 healing.
 * Reports such a hit, and returns `edits` without its HP edit.
 */
function discardClampedHit(loaded: LoadedCreature, edits: ExternalEdit[]): ExternalEdit[] {
  const { creature } = loaded;
  const isClamped = edits.some(({ type }) => type === "clamped-write");
  if (creature.hp > 0 || !getDeathRule(creature).saves || !isClamped) return edits;
  if (isDown(loaded)) loaded.addEvent({ type: "hit-of-unknown-size", visibility: "private" });
  return edits.filter((edit) => edit.type !== "hp" || edit.to !== 0);
}

export function applyExternalEdits(
  outbox: Outbox,
  loaded: LoadedCreature,
  edits: ExternalEdit[],
  hpValues: HpValues,
): void {
  syncMaxHp(loaded, hpValues);
  if (wasProneMarkerRemoved(loaded)) loaded.applyAction({ type: "stand-up" });
  const combinedHit = findCombinedHit(loaded, edits);
  const isHpEdited = edits.some(({ type }) => type === "hp");
  for (const edit of discardClampedHit(loaded, edits)) {
    switch (edit.type) {
      case "hp":
        applyHpEdit(loaded, edit, hpValues.tempHp ?? 0, combinedHit);
        break;
      case "temp":
        if (!combinedHit) applyTempHpEdit(loaded, edit, { isHpEdited });
        break;
      case "overflow":
        applyExcessDamage(loaded, edit.excessDamage);
        break;
      case "retraction":
        retractLatestEdit(loaded, edit.to);
        break;
      case "text":
        reportInvalidText(loaded, edit);
        break;
      case "clamped-to-zero":
        if (!getDeathRule(loaded.creature).saves)
          loaded.applyAction({ type: "sync-values", hp: 0 });
        break;
      default:
        applySheetEdit(outbox, loaded, edit);
    }
  }
}
