import { renderButtonRow } from "../cards/components.ts";
import { FIRST_ROLL_STANDS_TEXT } from "../cards/notices.ts";
import {
  renderCountItButton,
  renderMedicinePrompt,
  renderOvertakenRollPrompt,
  renderPlainRollPrompt,
  renderSecondRollPrompt,
} from "../cards/prompts.ts";
import { describeViolation } from "../cards/violations.ts";
import { getInitiativeSkill } from "../engine/combat/initiative.ts";
import {
  findRowIfNext,
  findSaveTimingViolation,
  hasRolledInitiative,
} from "../engine/combat/rows.ts";
import { reserveNextTurnSave } from "../engine/combat/turns.ts";
import { proposeAmendment } from "../engine/creatures/amendments.ts";
import {
  getCreatureControllers,
  getPromptAudience,
  isCreatureHidden,
  isHeroHandle,
  isPublicCreature,
} from "../engine/creatures/audience.ts";
import { applyRollOrTick } from "../engine/creatures/due-rolls.ts";
import {
  type CreatureHandle,
  findManagedHandles,
  getCharacterHandles,
} from "../engine/creatures/handles.ts";
import type { LoadedCreature } from "../engine/creatures/loaded-creature.ts";
import {
  findRollingCharacters,
  getReplyAudience,
  markIfWhispered,
  reportRollNotCounted,
  warnIfRollWasVisible,
} from "../engine/input/chat-rolls.ts";
import { applySheetRest, recordHitDieRoll } from "../engine/input/hit-dice.ts";
import type { Job } from "../engine/jobs/job.ts";
import { enqueueJob } from "../engine/jobs/queue.ts";
import { createCreatureView } from "../engine/messages/creature-view.ts";
import { getAudienceOfPlayer } from "../roll20/chat.ts";
import type { ChatMessage, Roll20Object } from "../roll20/objects.ts";
import { isGm } from "../roll20/players.ts";
import { isRollType, type RollType } from "../rules/action.ts";
import type { AmendmentId } from "../rules/amendments/registry.ts";
import { canAct, type Creature, hasCondition, isRollDue } from "../rules/creature.ts";
import { canRollSave, getDeathRule, hasBlindSaves } from "../rules/death-rule-registry.ts";
import { MEDICINE_DC } from "../rules/death-rule.ts";
import { type D20Roll, getRollTotal } from "../rules/dice/dice.ts";
import { isApparentlyDying } from "../rules/display/secrets.ts";
import type { HistoryEntry } from "../rules/history/history.ts";
import { ignoreViolation, type RuleViolation } from "../rules/violations.ts";
import { type PostedRoll, toD20Roll } from "../sheets/rolls/chat-roll.ts";
import { parseChatRoll, parseUnnamedD20 } from "../sheets/rolls/parse.ts";
import { storePendingRoll } from "../state/buttons.ts";
import { getCreatureRecord } from "../state/creatures.ts";
import { getSettings } from "../state/settings.ts";
import { getTrackerState, isInitiativeOpen } from "../state/tracker.ts";
import { replyToLastStandRoll } from "./last-stand-rolls.ts";
import { tryHandleMacroInitiative } from "./macro-initiative.ts";
import { handleInitiativeSkillRoll, handleSheetInitiative } from "./sheet-initiative.ts";

const MAX_PATIENT_COUNT = 8;
const MAX_QUOTED_NAME_LENGTH = 80;
const NO_D20_TEXT =
  "has a roll to make, but that one shows no d20. Type !deathsave --roll and the die's face.";

interface SaveRoll {
  handle: CreatureHandle;
  rollType: RollType;
  /** `undefined` if the message has no d20. */
  roll: D20Roll | undefined;
}

const isAwaitingRoll = (creature: Creature, rollType: unknown): boolean =>
  canRollSave(creature) && getDeathRule(creature).saves?.rollType === rollType;

/**
 * Offers `roll` for a save that failed in this turn, or else for one that was overtaken in it.
 * Returns whether it did.
 */
function offerForEarlierSave(
  job: Job,
  postedRoll: PostedRoll,
  loaded: LoadedCreature,
  roll: D20Roll,
): boolean {
  const findEntryOfThisTurn = (amendmentId: AmendmentId): HistoryEntry | undefined => {
    const entry = ignoreViolation(() =>
      proposeAmendment(loaded, amendmentId, undefined, { roll }),
    )?.entry;
    return entry?.epochId === loaded.historyWindow.currentEpochId ? entry : undefined;
  };
  // The prompt for a reroll would reveal that a blind save has failed.
  const failedEntry = hasBlindSaves(loaded.creature, getSettings())
    ? undefined
    : findEntryOfThisTurn("use-roll");
  const entry = failedEntry ?? findEntryOfThisTurn("late-roll");
  if (!entry) return false;
  const renderPrompt = failedEntry ? renderSecondRollPrompt : renderOvertakenRollPrompt;
  const prompt = renderPrompt(
    createCreatureView(loaded),
    entry.id,
    storePendingRoll(loaded.id, roll),
    roll,
  );
  job.outbox.addPanel([getReplyAudience(postedRoll, loaded.handle)], prompt);
  return true;
}

/**
 * A natural 20 restores 1 HP. The sheet or the OGL Companion may write that 1 HP just before or
 * after the roll, so that edit is discarded.
 */
function discardRevivalEdit({ hitPoints }: CreatureHandle): void {
  hitPoints.detectChanges();
  hitPoints.editQueue.discard(
    (edit) => edit.type === "hp" && edit.to === 1 && (edit.from ?? 1) <= 0,
  );
}

/**
 * Returns whether the save in `postedRoll` counts. If not, offers it for an earlier save, or reports the
 * violation of a death save.
 */
function validateSaveRoll(
  job: Job,
  postedRoll: PostedRoll,
  loaded: LoadedCreature,
  { handle, rollType, roll }: SaveRoll,
): boolean {
  const isAwaited = isAwaitingRoll(loaded.creature, rollType);
  const violation: RuleViolation | undefined = isAwaited
    ? findSaveTimingViolation(loaded)
    : { reason: "no-death-save" };
  if (!violation) return true;
  const matchesDeathRule = getDeathRule(loaded.creature).saves?.rollType === rollType;
  if (roll && matchesDeathRule && offerForEarlierSave(job, postedRoll, loaded, roll)) return false;
  if (
    isAwaited &&
    (reserveNextTurnSave(findRowIfNext(handle)) || isGm(postedRoll.message.playerid))
  )
    return true;
  if (rollType !== "death-save") return false;
  const countButton =
    isAwaited &&
    !!roll &&
    renderCountItButton(createCreatureView(loaded), storePendingRoll(loaded.id, roll));
  reportRollNotCounted(job, postedRoll, handle, [
    describeViolation(violation),
    renderButtonRow(countButton),
  ]);
  return false;
}

function applySaveRoll(
  job: Job,
  postedRoll: PostedRoll,
  handle: CreatureHandle,
  rollType: RollType,
): void {
  const d20 = toD20Roll(postedRoll);
  const roll = d20 && markIfWhispered(postedRoll, handle, d20);
  const isRevival = rollType === "death-save" && roll?.natural === 20;
  if (isRevival && isAwaitingRoll(getCreatureRecord(handle.id).creature, rollType))
    discardRevivalEdit(handle);
  const loaded = job.loadCreature(handle);
  if (!loaded || !getDeathRule(loaded.creature).saves) return;
  if (!validateSaveRoll(job, postedRoll, loaded, { handle, rollType, roll })) return;
  if (!roll) return reportRollNotCounted(job, postedRoll, handle, NO_D20_TEXT);
  warnIfRollWasVisible(job, getReplyAudience(postedRoll, handle), loaded, roll);
  applyRollOrTick(loaded, { type: "roll", rollType, roll });
}

/**
 * Reports to a player whose roll is due that `roll.characterName` matches none of their characters,
 * or several.
 */
function reportUnmatchedRoll(job: Job, roll: PostedRoll, matchCount: number): void {
  const { kind, characterName = "" } = roll;
  const { playerid } = roll.message;
  const isRollAwaited = findManagedHandles((creature) => isAwaitingRoll(creature, kind)).some(
    (handle) =>
      isGm(playerid) ||
      (getCreatureControllers(handle).includes(playerid) && !isCreatureHidden(handle)),
  );
  const matchDescription = matchCount
    ? "more than one character of yours has"
    : "no character of yours has";
  const text = `That roll is for "${characterName.slice(0, MAX_QUOTED_NAME_LENGTH)}", and ${matchDescription} that name. Select the token, and type !deathsave --roll and the die's face.`;
  if (isRollAwaited) job.outbox.addLine([getAudienceOfPlayer(playerid)], "Not counted", text);
}

/**
 * Selects the face of a Medicine check: 20 in a Last Stand, or else the unused second d20 if only
 * that one reaches `MEDICINE_DC`.
 */
function selectMedicineRoll(
  helper: Creature,
  sheetRoll: D20Roll,
): { roll: D20Roll; isSecondDie: boolean } {
  const { natural, unusedFace = 0 } = sheetRoll;
  const onlySecondDieSucceeds =
    unusedFace > 0 &&
    getRollTotal(sheetRoll) < MEDICINE_DC &&
    getRollTotal({ ...sheetRoll, natural: unusedFace }) >= MEDICINE_DC;
  const rolledFace = onlySecondDieSucceeds ? unusedFace : natural;
  const face = hasCondition(helper, "last-stand") ? 20 : rolledFace;
  const roll =
    face === natural
      ? sheetRoll
      : { ...sheetRoll, natural: face, faces: [face], unusedFace: undefined };
  return { roll, isSecondDie: onlySecondDieSucceeds && face === unusedFace };
}

function offerToStabilize(job: Job, postedRoll: PostedRoll, helper: LoadedCreature): void {
  const { handle, creature } = helper;
  const patients = job
    .loadManagedCreatures(isApparentlyDying)
    .filter((patient) => isGm(postedRoll.message.playerid) || isPublicCreature(patient))
    .slice(0, MAX_PATIENT_COUNT);
  const sheetRoll = toD20Roll(postedRoll);
  if (!patients.length || !canAct(creature) || !sheetRoll) return;
  const { roll, isSecondDie } = selectMedicineRoll(creature, sheetRoll);
  const pendingRollId = storePendingRoll(handle.id, markIfWhispered(postedRoll, handle, roll));

  const prompt = renderMedicinePrompt(helper, patients, getRollTotal(roll), pendingRollId, {
    isSecondDie,
  });
  job.outbox.addPanel([getReplyAudience(postedRoll, handle)], prompt);
}

function applyChatRoll(job: Job, roll: PostedRoll, handle: CreatureHandle): void {
  const { kind } = roll;
  if (isRollType(kind)) return applySaveRoll(job, roll, handle, kind);
  const { initiativeCallId, phase } = getTrackerState();
  if (kind === "perception" && initiativeCallId && phase === "rolling" && isHeroHandle(handle))
    return reportRollNotCounted(job, roll, handle, FIRST_ROLL_STANDS_TEXT);
  if (kind === "hit-dice") recordHitDieRoll(handle, getCreatureRecord(handle.id).creature);
  const needsCreature = kind === "hit-dice" || kind === "medicine" || kind === "constitution-save";
  const loaded = needsCreature ? job.loadCreature(handle) : undefined;
  if (!loaded) return;
  if (kind === "hit-dice") applySheetRest(job.outbox, loaded, { long: false });
  else if (kind === "medicine") offerToStabilize(job, roll, loaded);
  else if (isAwaitingRoll(loaded.creature, "constitution")) {
    reportRollNotCounted(job, roll, handle, "needs a Constitution check, not a saving throw.");
  }
}

/** The purpose of a d20 with no known title is unknown, so the user who rolls for the hero is prompted. */
function offerUnnamedRoll(job: Job, message: ChatMessage, roll: D20Roll): void {
  const sender = getAudienceOfPlayer(message.playerid);
  const dueHandles = findManagedHandles(isRollDue).filter((handle) =>
    getPromptAudience(handle).includes(sender),
  );
  if (!dueHandles.length) return;
  const pendingRollId = storePendingRoll(
    sender,
    markIfWhispered({ message }, dueHandles[0]!, roll),
  );
  for (const loaded of job.loadCreatures(dueHandles))
    job.outbox.addPanel(
      [getReplyAudience({ message }, loaded.handle)],
      renderPlainRollPrompt(createCreatureView(loaded), pendingRollId, roll),
    );
}

/** Returns the first handle of each character, which is the most likely to have rolled. */
const getPrimaryHandles = (handlesByCharacter: CreatureHandle[][]): CreatureHandle[] =>
  handlesByCharacter.map(([primaryHandle]) => primaryHandle!);

/** Handles an initiative roll, or a skill check that counts as one. Returns whether it did. */
function tryHandleInitiativeRoll(
  roll: PostedRoll,
  characters: Roll20Object[],
  handlesByCharacter: CreatureHandle[][],
): boolean {
  const { kind } = roll;
  if (kind === "initiative") {
    handleSheetInitiative(roll, characters);
    return true;
  }
  const allowedHandle = handlesByCharacter
    .flat()
    .find(({ id }) => getCreatureRecord(id).creature.allowedSkill === kind);
  if (allowedHandle) {
    handleInitiativeSkillRoll(roll, allowedHandle, getInitiativeSkill(allowedHandle));
    return true;
  }
  if (kind !== "perception" || !isInitiativeOpen()) return false;
  const hero = getPrimaryHandles(handlesByCharacter).find(
    (handle) => isHeroHandle(handle) && !hasRolledInitiative(handle),
  );
  if (!hero) return false;
  handleInitiativeSkillRoll(roll, hero, kind);
  return true;
}

/** `candidates` has one handle for each character that `roll` may belong to. */
function enqueueChatRoll(roll: PostedRoll, candidates: CreatureHandle[]): void {
  const awaitingHandles = candidates.filter(({ id }) =>
    isAwaitingRoll(getCreatureRecord(id).creature, roll.kind),
  );
  // Of several characters with the same name, the roll belongs to the one that awaits it.
  const matches = candidates.length === 1 ? candidates : awaitingHandles;
  const handle = matches.length === 1 ? matches[0] : undefined;
  if (roll.kind === "death-save") handle?.sheet.boxes?.expectTick();
  enqueueJob((job) => {
    replyToLastStandRoll(job, roll);
    if (handle) applyChatRoll(job, roll, handle);
    else if (awaitingHandles.length || !candidates.length)
      reportUnmatchedRoll(job, roll, candidates.length);
  });
}

export function handleChatRoll(message: ChatMessage): void {
  const roll = parseChatRoll(message);
  if (roll && tryHandleMacroInitiative(roll)) return;
  const unnamedRoll = !roll?.kind && parseUnnamedD20(message, roll);
  if (unnamedRoll) enqueueJob((job) => offerUnnamedRoll(job, message, unnamedRoll));
  if (!roll) return;
  const { kind } = roll;
  const needsCharacter = kind && kind !== "attack" && kind !== "save";
  const characters = needsCharacter ? findRollingCharacters(roll) : [];
  const handlesByCharacter = characters.map((character) => getCharacterHandles(character));
  const mayBeInitiative = getSettings().initiative === "on" && characters.length > 0;
  if (mayBeInitiative && tryHandleInitiativeRoll(roll, characters, handlesByCharacter)) return;
  enqueueChatRoll(roll, getPrimaryHandles(handlesByCharacter));
}
