import { renderButtonRow } from "../cards/components.ts";
import { checkUnlinkedBars } from "../commands/admin/check.ts";
import { getDisplayName, isHeroHandle } from "../engine/creatures/audience.ts";
import { evictCreature } from "../engine/creatures/eviction.ts";
import {
  type CreatureHandle,
  findManagedHandles,
  getCharacterHandles,
  getEditedHandle,
  getHandlesById,
  getTokenHandle,
} from "../engine/creatures/handles.ts";
import { isUnchangedSinceReset } from "../engine/input/external-edits.ts";
import type { Job } from "../engine/jobs/job.ts";
import { enqueueCreatureRefresh, enqueueJob } from "../engine/jobs/queue.ts";
import { hasSheetOverrides, reapplySheetOverrides } from "../engine/output/sheet-overrides.ts";
import {
  getAttributeName,
  getCharacter,
  invalidateAttributeName,
  isWritingAttribute,
} from "../roll20/characters.ts";
import { GM_AUDIENCE, invalidateWhisperAddresses } from "../roll20/chat.ts";
import type { ObjectProperties, Roll20Object } from "../roll20/objects.ts";
import { addEventHandler, scheduleTimeout } from "../roll20/sandbox.ts";
import { getCharacterTokens } from "../roll20/tokens.ts";
import { isHero } from "../rules/creature.ts";
import { setSheetListener } from "../sheets/edit-queue.ts";
import { invalidateBarLinks } from "../sheets/links.ts";
import { getSheet, isWatchedAttribute } from "../sheets/registry.ts";
import { getCreatureRecord, hasCreatureRecord } from "../state/creatures.ts";
import { getTokenDisplay } from "../state/write-records.ts";
import { toText } from "../util/text.ts";

/** Within this time, another script has executed its command, and sheet workers have run. */
const OTHER_SCRIPT_DELAY_MS = 600;

/** Handles an attribute that was changed, added (`prev` is `undefined`) or destroyed. */
export function handleAttributeChange(attribute: Roll20Object, prev?: ObjectProperties): void {
  const name = getAttributeName(attribute);
  const oldName = toText(prev?.name ?? name).toLowerCase();
  const id = toText(prev?._characterid ?? attribute.get("_characterid"));
  if (oldName !== name) invalidateAttributeName(id, oldName);
  if (isWritingAttribute()) return;
  // Any edit may cause the sheet workers to recalculate AC or DC, without an event.
  if (hasSheetOverrides(id))
    scheduleTimeout(OTHER_SCRIPT_DELAY_MS, () =>
      reapplySheetOverrides(id, getSheet(getCharacter(id)).overrideWriter),
    );
  if (isWatchedAttribute(name))
    getSheet(getCharacter(id), { hasNewData: !prev }).handleAttributeChange(name, attribute, prev);
}

/**
 * Discards the sheet's HP edits. Warns the GM if they took a hero to 0 HP, which would otherwise go
 * unreported.
 */
function discardSheetHpEdits({ outbox }: Job, handle: CreatureHandle): void {
  const { hitPoints } = handle.sheet;
  const hasDroppedToZero = hitPoints.editQueue
    .drain()
    .some((edit) => edit.type === "hp" && edit.to <= 0);
  hitPoints.resetBaseline();
  if (hasDroppedToZero && isHeroHandle(handle) && getCreatureRecord(handle.id).creature.hp > 0)
    for (const { problem, fix } of checkUnlinkedBars(handle))
      outbox.addLine([GM_AUDIENCE], "Not counted", [
        "A sheet has gone to 0 HP. ",
        problem,
        renderButtonRow(fix),
      ]);
}

/** Handles an edit queued for the character or unlinked token `id`. */
function handleQueuedEdit(id: string, isQueued: () => boolean): void {
  enqueueJob((job) => {
    const handle = isQueued() ? getEditedHandle(id) : undefined;
    if (!handle || (handle.sheet.editQueue.isEmpty && isUnchangedSinceReset(handle))) return;
    // If the character's tokens are unlinked, an edit of the sheet's HP is ignored.
    if (handle.id !== id && !handle.usesSheetHp) discardSheetHpEdits(job, handle);
    job.loadExistingCreature(handle);
  });
}

function handleWriteFailure(characterId: string, manualAction: string): void {
  enqueueJob(({ outbox }) => {
    for (const handle of getHandlesById(characterId).slice(0, 1)) {
      outbox.addLine(
        [GM_AUDIENCE],
        "To do by hand",
        `${getDisplayName(handle)}'s sheet did not take a write: ${manualAction}.`,
      );
    }
  });
}

export function recheckHeroSheetsSoon(): void {
  scheduleTimeout(OTHER_SCRIPT_DELAY_MS, () => {
    for (const { character, hitPoints, sheet } of findManagedHandles(isHero)) {
      sheet.detectChanges();
      hitPoints.detectChanges();
      if (character && hasSheetOverrides(character.id))
        reapplySheetOverrides(character.id, sheet.overrideWriter);
    }
  });
}

/** A change of `controlledby` or `inParty` may change the character's role. */
function handlePartyChange(character: Roll20Object): void {
  invalidateWhisperAddresses();
  const mayBeInParty = !!character.get("controlledby") || !!character.get("inParty");
  enqueueCreatureRefresh(
    ...getCharacterHandles(character).filter(({ id }) => mayBeInParty || hasCreatureRecord(id)),
  );
}

/** Roll20 is known to raise only the generic `change:character` for the Party Member box. */
function handleCharacterChange(character: Roll20Object, prev: ObjectProperties): void {
  if (!!character.get("inParty") !== !!prev.inParty) handlePartyChange(character);
}

function handleCharacterDestroyed({ id }: Roll20Object): void {
  invalidateWhisperAddresses();
  const tokens = getCharacterTokens(id);
  for (const token of tokens) invalidateBarLinks(token.id);
  enqueueJob(() => evictCreature(id));
  enqueueCreatureRefresh(
    ...tokens.filter((token) => getTokenDisplay(token.id)).map(getTokenHandle),
  );
}

export function bindSheetEvents(): void {
  for (const event of ["add", "change", "destroy"])
    addEventHandler(`${event}:attribute`, handleAttributeChange);
  addEventHandler("change:character:controlledby", handlePartyChange);
  addEventHandler("change:character", handleCharacterChange);
  addEventHandler("destroy:character", handleCharacterDestroyed);
  setSheetListener({ handleEdit: handleQueuedEdit, handleWriteFailure });
}
