// Applies the external edits to a sheet other than those to its HP.
import { renderNewShieldPrompt } from "../../cards/prompts.ts";
import { REQUEST_STATUS_TITLES } from "../../cards/shared-text.ts";
import { describeRenamedShield } from "../../cards/shield.ts";
import { formatTargetFlag } from "../../cards/view-models.ts";
import { GM_AUDIENCE } from "../../roll20/chat.ts";
import { TtlMap } from "../../roll20/ttl-map.ts";
import { type BoxCounts, isHero } from "../../rules/creature.ts";
import { getExpectedBoxes } from "../../rules/death-rule-registry.ts";
import { isApparentlyDying } from "../../rules/display/secrets.ts";
import { getEffectiveEntries } from "../../rules/history/history.ts";
import {
  findRenamedShields,
  type Gear,
  GM_SHIELD_ITEM_ID,
} from "../../rules/shield-block/shield.ts";
import type { ExternalEdit } from "../../sheets/sheet.ts";
import { getSettings } from "../../state/settings.ts";
import { getPlayerAudience, getPrivateAudience } from "../creatures/audience.ts";
import { applyRollOrTick } from "../creatures/due-rolls.ts";
import type { LoadedCreature } from "../creatures/loaded-creature.ts";
import { createCreatureView } from "../messages/creature-view.ts";
import { requestGmDecision } from "../messages/gm-requests.ts";
import type { Outbox } from "../messages/outbox.ts";
import { applyHitDiceEdit } from "./hit-dice.ts";

/** Sheets and scripts that clear the boxes after healing or a rest do so within this time. */
const RECOVERY_WINDOW_MS = 2000;

/** The ids of the heroes who have just healed or rested. */
const recentRecoveries = new TtlMap(RECOVERY_WINDOW_MS);

function hasRecoveredInJob({ history, initial }: LoadedCreature): boolean {
  return getEffectiveEntries(history).some(
    ({ id, action }) => id > initial.latestId && ["heal", "rest"].includes(action.type),
  );
}

/** Call when a job commits `loaded`. */
export function recordRecentHealingOrRest(loaded: LoadedCreature): void {
  if (isHero(loaded.creature) && hasRecoveredInJob(loaded)) recentRecoveries.set(loaded.id, true);
}

const hasRecoveredRecently = (loaded: LoadedCreature): boolean =>
  !!recentRecoveries.get(loaded.id) || hasRecoveredInJob(loaded);

function applyBoxesEdit(loaded: LoadedCreature, editedBoxes: Partial<BoxCounts>): void {
  const expected = getExpectedBoxes(loaded.creature, getSettings());
  if (!expected) return;
  const boxes = { ...expected, ...editedBoxes };
  const isCleared = boxes.successes < expected.successes || boxes.failures < expected.failures;
  if (isCleared && hasRecoveredRecently(loaded)) return;
  applyRollOrTick(loaded, { type: "boxes", boxes, accepted: false });
}

/** If a destroyed shield has been equipped again, asks the GM whether it is a new one. */
function promptForNewShield(outbox: Outbox, loaded: LoadedCreature, previousGear: Gear): void {
  const { shield } = loaded.creature;
  if (shield?.hp !== 0) return;
  const isShieldWielded = ({ shields }: Gear): boolean =>
    shields.some(
      ({ itemId, wielded }) => wielded && [itemId, GM_SHIELD_ITEM_ID].includes(shield.itemId ?? ""),
    );
  if (isShieldWielded(loaded.handle.sheet.getGear()) && !isShieldWielded(previousGear))
    outbox.addPanel([GM_AUDIENCE], renderNewShieldPrompt(createCreatureView(loaded), shield.maxHp));
}

function reportRenamedShields(outbox: Outbox, loaded: LoadedCreature, previousGear: Gear): void {
  const { creature, handle, name } = loaded;
  if (!isHero(creature) || getSettings()["shield-block"] === "off") return;
  for (const shield of findRenamedShields(creature, previousGear, handle.sheet.getGear()))
    outbox.addLine(
      getPrivateAudience(handle),
      "Shield renamed",
      describeRenamedShield(name, shield),
    );
}

function applyGearEdit(outbox: Outbox, loaded: LoadedCreature, previousGear: Gear): void {
  promptForNewShield(outbox, loaded, previousGear);
  reportRenamedShields(outbox, loaded, previousGear);
}

function requestStabilizeApproval(outbox: Outbox, loaded: LoadedCreature): void {
  if (!isApparentlyDying(loaded.creature) || hasRecoveredRecently(loaded)) return;
  const text = `Someone clicked Stabilize on ${loaded.name}'s sheet.`;
  const status = requestGmDecision(outbox, {
    text,
    command: `!deathsave stabilize ${formatTargetFlag(loaded)}`,
    causeId: loaded.revision,
  });
  outbox.addLine(
    getPlayerAudience(loaded.handle),
    REQUEST_STATUS_TITLES[status],
    `${text} The GM decides whether it counts.`,
  );
}

export function applySheetEdit(outbox: Outbox, loaded: LoadedCreature, edit: ExternalEdit): void {
  if (edit.type === "boxes") applyBoxesEdit(loaded, edit.boxes);
  else if (edit.type === "hit-dice") applyHitDiceEdit(outbox, loaded, edit);
  else if (edit.type === "gear") applyGearEdit(outbox, loaded, edit.previousGear);
  else if (edit.type === "stabilize") requestStabilizeApproval(outbox, loaded);
}
