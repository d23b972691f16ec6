import { BROKEN_TRACKER_TEXT, FIRST_ROLL_STANDS_TEXT } from "../../cards/notices.ts";
import { renderExistingRowsNote, renderInitiativeCall } from "../../cards/prompts.ts";
import { formatSkillName } from "../../cards/shared-text.ts";
import { formatTargetFlag } from "../../cards/view-models.ts";
import {
  addInitiativeToTracker,
  announceInitiative,
  getInitiativeSkill,
  type InitiativeEntrant,
  type InitiativeResult,
  readInitiativeModifier,
  rollD20ForHandle,
  sortTracker,
} from "../../engine/combat/initiative.ts";
import { reportHeroesWithoutRows } from "../../engine/combat/missing-rows.ts";
import { callForInitiative } from "../../engine/combat/phases.ts";
import {
  findRow,
  getTrackerHandles,
  hasRolledInitiative,
  isRowFromEarlierCombat,
} from "../../engine/combat/rows.ts";
import { openTracker } from "../../engine/combat/tracker-watcher.ts";
import {
  getCreatureControllers,
  getDisplayName,
  getPrimaryToken,
  isCreatureHidden,
  isHeroHandle,
  isPublicCreature,
} from "../../engine/creatures/audience.ts";
import type { CreatureHandle } from "../../engine/creatures/handles.ts";
import type { LoadedCreature } from "../../engine/creatures/loaded-creature.ts";
import { GM_AUDIENCE, PUBLIC_AUDIENCE } from "../../roll20/chat.ts";
import { getTextProperty } from "../../roll20/objects.ts";
import { readTurnOrder } from "../../roll20/tracker.ts";
import { isHero } from "../../rules/creature.ts";
import type { D20Roll } from "../../rules/dice/dice.ts";
import type { Skill } from "../../rules/initiative/skills.ts";
import { getTrackerState } from "../../state/tracker.ts";
import { normalizeName } from "../../util/text.ts";
import type { CommandContext } from "../core/command-context.ts";
import { TargetError, UserInputError } from "../core/errors.ts";
import { parseSkill } from "../core/parser.ts";
import { sendGmRequest } from "../core/requests.ts";
import {
  refuseNonCreature,
  resolveControlledHandles,
  resolveTargets,
  type TargetFilter,
} from "../core/targets.ts";
import { describeRollOptions, parseRollOptions } from "./roll-options.ts";

/** A named token with no HP, such as a trap, may roll. Unnamed scenery in a selection may not. */
function resolveInitiativeHandles(context: CommandContext): CreatureHandle[] {
  if (!context.hasExplicitTargets) {
    // For a player who also controls a familiar, the default target is the hero.
    const filter: TargetFilter | undefined = context.isFromGm
      ? undefined
      : ({ creature }) => isHero(creature);
    return resolveTargets(context, filter).map(({ handle }) => handle);
  }
  return resolveControlledHandles(context).filter((handle) => {
    const canRoll =
      context.job.loadCreature(handle) ??
      handle.character ??
      getTextProperty(handle.tokens[0]!, "name").trim();
    if (!canRoll) refuseNonCreature(context, handle);
    return canRoll;
  });
}

/** If `requestedSkill` needs the GM's approval, sends a request and returns `undefined`. */
function createEntrantOrRequest(
  context: CommandContext,
  handle: CreatureHandle,
  requestedSkill: Skill | undefined,
): InitiativeEntrant | undefined {
  const token =
    handle.tokens.find(({ id }) => context.targetIds.includes(id)) ?? getPrimaryToken(handle);
  if (!token) throw new TargetError("has no token, and the tracker needs one.");
  const skill = requestedSkill ?? getInitiativeSkill(handle);
  if (context.isFromGm || skill === "perception" || skill === getInitiativeSkill(handle))
    return { handle, token, skill };
  const command = `!hk init allow ${skill} ${formatTargetFlag(handle)}`;
  sendGmRequest(
    context,
    `roll ${formatSkillName(skill)} for ${getDisplayName(handle)}'s initiative.`,
    command,
    { label: `Allow ${formatSkillName(skill)}` },
  );
  return undefined;
}

/**
 * With `--group`, entrants that have the same key share a roll. Monsters are grouped by character
 * or, with none, by name without digits, as for "Rat 1" and "Rat 2".
 */
function getGroupKey({ handle, skill }: InitiativeEntrant): string {
  if (isHeroHandle(handle)) return handle.id;
  const kind = handle.character?.id ?? normalizeName(getDisplayName(handle).replace(/\d/g, ""));
  return [kind, skill, ...getCreatureControllers(handle)].join(" ");
}

export function describeInitiativeRequest(
  { handle, name }: LoadedCreature,
  context: CommandContext,
): string {
  const skill = context.words.length ? parseSkill(context.words) : getInitiativeSkill(handle);
  return `roll ${formatSkillName(skill)} for ${name}'s initiative${describeRollOptions(context)}`;
}

export function runInitiativeCommand(context: CommandContext): void {
  const requestedSkill = context.words.length ? parseSkill(context.words) : undefined;
  const options = parseRollOptions(context);
  if (!readTurnOrder()) throw new UserInputError(BROKEN_TRACKER_TEXT);
  const entrants: InitiativeEntrant[] = [];
  const targets = resolveInitiativeHandles(context).map((handle) => ({ handle }));
  context.forEachTarget(targets, ({ handle }) => {
    const entrant = createEntrantOrRequest(context, handle, requestedSkill);
    if (!entrant) return;
    context.nonces.consumeForCreature(handle);
    if (context.flags.has("first") && hasRolledInitiative(handle) && findRow(handle))
      throw new TargetError(FIRST_ROLL_STANDS_TEXT);
    entrants.push(entrant);
  });

  // The sheets respond in any order, so all reads settle first and the dice follow `entrants`.
  const modifiers = entrants.map(({ handle, skill }) => readInitiativeModifier(handle, skill));
  context.continueAfter(Promise.allSettled(modifiers), (modifierResults) => {
    const results: InitiativeResult[] = [];
    const rollsByGroup = new Map<string, D20Roll>();
    context.forEachSettled(entrants, modifierResults, (entrant, modifier) => {
      const groupKey = context.flags.has("group") ? getGroupKey(entrant) : entrant.handle.id;
      const roll =
        rollsByGroup.get(groupKey) ??
        rollD20ForHandle(context.job, entrant.handle, modifier, options);
      rollsByGroup.set(groupKey, roll);
      results.push({ ...entrant, roll });
    });
    announceInitiative(context.job, addInitiativeToTracker(context.job, results));
  });
}

export function runInitiativeCallCommand({ job }: CommandContext): void {
  openTracker(job);
  callForInitiative(job);
  const rolledHandles = getTrackerHandles((key) => key in getTrackerState().initiativeRollIds);
  if (rolledHandles.length) sortTracker(job);
  const rolledHeroes = job.loadCreatures(rolledHandles.filter(isHeroHandle));
  const staleHandles = getTrackerHandles(isRowFromEarlierCombat);
  // The public card must not reveal that there is a hidden creature on the tracker.
  const hasVisibleStaleRow = staleHandles.some((handle) => !isCreatureHidden(handle));
  const privateNames = rolledHeroes
    .filter((hero) => !isPublicCreature(hero))
    .map(({ name }) => name);
  const publicNames = rolledHeroes.filter(isPublicCreature).map(({ name }) => name);
  const gmNote = renderExistingRowsNote(privateNames, {
    hasOldRows: staleHandles.length > 0 && !hasVisibleStaleRow,
  });
  const publicNote = renderExistingRowsNote(publicNames, { hasOldRows: hasVisibleStaleRow });
  job.outbox.addPanel([PUBLIC_AUDIENCE], renderInitiativeCall(publicNote));
  if (gmNote.length) job.outbox.addLine([GM_AUDIENCE], "Initiative", gmNote);
}

export function runRemoveOldRowsCommand({ job }: CommandContext): void {
  const rows = readTurnOrder();
  if (!rows) throw new UserInputError(BROKEN_TRACKER_TEXT);
  const remainingRows = rows.filter(({ id }) => !isRowFromEarlierCombat(String(id)));
  if (remainingRows.length === rows.length)
    throw new UserInputError("There is no old row left to remove.");
  openTracker(job, remainingRows);
  // Before the first Next, the heroes may still roll, and that Next reports those who have not.
  if (getTrackerState().phase === "running") reportHeroesWithoutRows(job);
}
