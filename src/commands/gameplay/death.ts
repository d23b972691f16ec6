import { renderButtonRow } from "../../cards/components.ts";
import { renderBleedOutConfirmation, renderCountItButton } from "../../cards/prompts.ts";
import { describeViolation } from "../../cards/violations.ts";
import { findSaveTimingViolation, isInCombat } from "../../engine/combat/rows.ts";
import { isCreatureHidden, isPublicCreature } from "../../engine/creatures/audience.ts";
import { applyRollOrTick } from "../../engine/creatures/due-rolls.ts";
import {
  type CreatureHandle,
  findManagedHandles,
  getHandlesById,
} from "../../engine/creatures/handles.ts";
import type { LoadedCreature } from "../../engine/creatures/loaded-creature.ts";
import { createCreatureView } from "../../engine/messages/creature-view.ts";
import { rollDie } from "../../roll20/sandbox.ts";
import { getEntriesSinceRollFellDue } from "../../rules/amendments/late-rolls.ts";
import { canAct, hasCondition, isRollDue } from "../../rules/creature.ts";
import { canRollSave, getDeathRule, getRollType } from "../../rules/death-rule-registry.ts";
import { type D20Roll, rollD20, type RollOptions } from "../../rules/dice/dice.ts";
import { rollD20ForCreature } from "../../rules/last-stand/last-stand.ts";
import { findStabilizeViolation } from "../../rules/reducer.ts";
import { canBePlayedOut } from "../../rules/time/play-out.ts";
import { RuleViolationError } from "../../rules/violations.ts";
import { deletePendingRoll, findPendingRoll, storePendingRoll } from "../../state/buttons.ts";
import { beginNewEpoch } from "../../state/tracker.ts";
import type { CommandContext } from "../core/command-context.ts";
import { TargetError, UserInputError } from "../core/errors.ts";
import { INPUT_LIMITS, parseChoice, parseInteger, parseIntegerFlag } from "../core/parser.ts";
import { mayReadCreature } from "../core/permissions.ts";
import { requestApproval } from "../core/requests.ts";
import {
  applyActionToTargets,
  loadSendersCreatures,
  promptForTarget,
  resolveNamedHandles,
  resolveTargets,
} from "../core/targets.ts";
import { parseRollOptions } from "./roll-options.ts";
import { showStatus } from "./status.ts";

const canRoll = ({ creature }: LoadedCreature): boolean => canRollSave(creature);

function rollSave(context: CommandContext, loaded: LoadedCreature, options: RollOptions): void {
  const { creature, handle } = loaded;
  const isPromptExpired = context.isFromCard && !isRollDue(creature) && !isInCombat(handle);
  if (!canRoll(loaded) || isPromptExpired)
    throw new TargetError("has no such roll to make any more.");
  // The GM can type the command at any time, but a button works only while a roll is due.
  const isTypedByGm = context.isFromGm && !context.isFromCard;
  const violation = isTypedByGm ? undefined : findSaveTimingViolation(loaded);
  if (violation && !options.die) throw new RuleViolationError(violation);
  const rollType = getRollType(creature);
  const roll = rollD20(rollDie, handle.sheet.bonuses.getSaveModifier(rollType), options);
  if (!violation)
    return applyRollOrTick(loaded, { type: "roll", rollType, roll }, context.undoGroupId);
  // A real die has been rolled already, so it needs a way to count.
  const countButton = renderCountItButton(
    createCreatureView(loaded),
    storePendingRoll(loaded.id, roll),
  );
  context.refuse([`${loaded.name} ${describeViolation(violation)}`, renderButtonRow(countButton)]);
}

export function runDeathSaveCommand(context: CommandContext): void {
  const options = parseRollOptions(context);
  const isUntargetedGmCommand = context.isFromGm && !context.hasExplicitTargets;
  if (isUntargetedGmCommand && !loadSendersCreatures(context, canRoll).some(canRoll))
    return showStatus(context);
  const targets = resolveTargets(context, canRoll);
  const statusTargets = context.isFromCard ? [] : targets.filter((loaded) => !canRoll(loaded));
  const rollTargets = targets.filter((loaded) => !statusTargets.includes(loaded));
  context.forEachTarget(rollTargets, (loaded) => rollSave(context, loaded, options));
  if (statusTargets.length) showStatus(context, statusTargets);
}

/** Throws a `UserInputError` unless the sender may read creature `id` and it can be stabilized. */
function loadPatient(context: CommandContext, id: string): LoadedCreature {
  const [patient] = context.job.loadCreatures(getHandlesById(id).slice(0, 1));
  if (!patient || !mayReadCreature(context, patient))
    throw new UserInputError(`No hero that you can help has the id "${id}".`);
  const violation = findStabilizeViolation(patient.creature);
  if (violation) throw new UserInputError(`${patient.name} ${describeViolation(violation)}`);
  return patient;
}

function applyMedicineCheck(
  context: CommandContext,
  patient: LoadedCreature,
  helper: LoadedCreature,
  roll: D20Roll,
): void {
  if (findStabilizeViolation(patient.creature)) return;
  // The card goes to the patient's audience, who may not know of the helper.
  context.applyAction(patient, {
    type: "medicine",
    helperName:
      isPublicCreature(helper) || isCreatureHidden(helper.handle) ? helper.name : "Someone",
    helperId: helper.id,
    roll: isCreatureHidden(helper.handle) ? { ...roll, whispered: true } : roll,
  });
}

/** Deletes the pending roll, since a Medicine check rolled on the sheet applies to one patient. */
function consumePendingRoll(id: number, helper: LoadedCreature): D20Roll {
  const roll = findPendingRoll(id, helper.id);
  if (!roll)
    throw new UserInputError("That Medicine roll has been used, or replaced by a later one.");
  deletePendingRoll(id);
  return roll;
}

/** Resolves the creatures that make the Medicine check, and consumes the nonces for each. */
function resolveHelpers(context: CommandContext, patient: LoadedCreature): LoadedCreature[] {
  // Users often select the patient before they click, so the patient is dropped from a selection.
  if (!context.flags.has("ids"))
    context.targetIds = context.targetIds.filter((id) => getHandlesById(id)[0]?.id !== patient.id);
  const candidates = resolveTargets(context, ({ creature }) => canAct(creature));
  const validHelpers = context.forEachTarget(candidates, (helper) => {
    if (helper === patient)
      throw new TargetError("cannot tend themselves. Someone else must try Medicine.");
    if (!canAct(helper.creature)) throw new TargetError("is in no state to help.");
  });
  if (validHelpers.length > 1 && !context.flags.has("ids"))
    promptForTarget(context, validHelpers, "Who helps?");
  return context.forEachTarget(validHelpers, (helper) => context.nonces.consumeForCreature(helper));
}

export function runMedicineCommand(context: CommandContext): void {
  const options = parseRollOptions(context);
  const pendingRollId = parseIntegerFlag(context, "sheet");
  const [patientId] = context.words;
  if (!patientId)
    throw new UserInputError("Name the one to be stabilized: !deathsave medicine TARGET_ID.");
  const patient = loadPatient(context, patientId);
  const helpers = resolveHelpers(context, patient);
  if (pendingRollId) {
    context.forEachTarget(helpers, (helper) =>
      applyMedicineCheck(context, patient, helper, consumePendingRoll(pendingRollId, helper)),
    );
    return;
  }
  const modifiers = helpers.map(({ handle }) => handle.sheet.bonuses.readSkillModifier("medicine"));
  context.continueAfter(Promise.allSettled(modifiers), (results) => {
    const reloadedPatient = loadPatient(context, patientId);
    context.forEachSettled(helpers, results, ({ handle }, modifier) => {
      const helper = context.job.loadCreature(handle);
      if (!helper) return;
      const roll = rollD20ForCreature(helper.creature, rollDie, modifier, options);
      applyMedicineCheck(context, reloadedPatient, helper, roll);
    });
  });
}

export function runPassAwayCommand(context: CommandContext): void {
  if (parseChoice(context.words[0] ?? "yes", "The answer", ["yes", "no"]) === "no")
    return context.nonces.release(context.command.name);
  applyActionToTargets(context, { type: "pass-away" }, ({ creature }) =>
    hasCondition(creature, "spent", "fading"),
  );
}

/** Handles a player's click on Stabilize. No request is sent if the patient needs no help. */
export function requestStabilize(context: CommandContext): void {
  const patient = loadPatient(context, context.targetIds[0] ?? "");
  requestApproval(context, patient, { actionText: `stabilize ${patient.name}` });
}

function playOut(context: CommandContext, loaded: LoadedCreature): void {
  // What has happened since a roll fell due may depend on it, so that roll is made first.
  if (getEntriesSinceRollFellDue(loaded.historyWindow).length) {
    const rollType = getRollType(loaded.creature);
    const roll = loaded.environment.rollSave(rollType, rollDie);
    applyRollOrTick(loaded, { type: "roll", rollType, roll }, context.undoGroupId);
    if (!canBePlayedOut(loaded.creature)) return;
  }
  context.applyAction(loaded, { type: "play-out" });
}

/** With no dying hero selected, targets all of them: the GM often still has a monster selected. */
export function runPlayOutCommand(context: CommandContext): void {
  const loadDyingCreatures = (handles: CreatureHandle[]): LoadedCreature[] =>
    context.job.loadCreatures(handles).filter(({ creature }) => canBePlayedOut(creature));
  const dyingTargets = loadDyingCreatures(resolveNamedHandles(context));
  const hasTargets = dyingTargets.length > 0 || context.flags.has("ids");
  const dyingHeroes = hasTargets
    ? dyingTargets
    : loadDyingCreatures(findManagedHandles(canBePlayedOut));
  if (!dyingHeroes.length) throw new UserInputError("There is no dying hero to play out.");
  const canBleedOut = dyingHeroes.some(
    ({ creature }) => getDeathRule(creature).saves?.causesBleeding,
  );
  if (canBleedOut && !context.flags.has("confirm"))
    return context.reply(renderBleedOutConfirmation(dyingHeroes));
  beginNewEpoch();
  context.forEachTarget(dyingHeroes, (loaded) => playOut(context, loaded));
}

export const parseResurrectionHp = (context: CommandContext): number =>
  parseInteger(context.words[0] ?? "1", "HP", 1, INPUT_LIMITS.amount);

export function runResurrectCommand(context: CommandContext): void {
  const hp = parseResurrectionHp(context);
  applyActionToTargets(context, { type: "resurrect", hp }, ({ creature }) =>
    hasCondition(creature, "dead"),
  );
}
