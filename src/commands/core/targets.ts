// Resolves the creatures that a command acts on.
import { renderButton, renderButtonRow } from "../../cards/components.ts";
import type { Html } from "../../cards/html.ts";
import { describeViolation } from "../../cards/violations.ts";
import {
  getDisplayName,
  isCreatureInView,
  isPartyHandle,
} from "../../engine/creatures/audience.ts";
import {
  type CreatureHandle,
  findCharacterHandles,
  findManagedHandles,
  getHandlesById,
  getPlayerHandles,
} from "../../engine/creatures/handles.ts";
import type { LoadedCreature } from "../../engine/creatures/loaded-creature.ts";
import { getControlledByIds } from "../../roll20/players.ts";
import { getToken, indexToken } from "../../roll20/tokens.ts";
import type { Action } from "../../rules/action.ts";
import { isHero } from "../../rules/creature.ts";
import { getLifeStage } from "../../rules/display/secrets.ts";
import { invalidateBarLinks } from "../../sheets/links.ts";
import type { CommandContext } from "./command-context.ts";
import { CommandAborted, UserInputError } from "./errors.ts";
import { INPUT_LIMITS } from "./parser.ts";
import { isControlledBySender, mayReadCreature } from "./permissions.ts";
import { createFollowUpCommand, requestApproval } from "./requests.ts";

/** Selects the candidate targets of a command that has no explicit target. */
export type TargetFilter = (loaded: LoadedCreature) => boolean;

const MAX_TARGET_CHOICES = 12;

/** Aborts the command, and replies with a button per choice that reruns it on that target. */
export function promptForTarget(
  context: CommandContext,
  choices: { handle: CreatureHandle }[],
  title = "Which one?",
  extraButton?: Html,
): never {
  const buttons = choices
    .slice(0, MAX_TARGET_CHOICES)
    .map(({ handle }) =>
      renderButton(getDisplayName(handle), createFollowUpCommand(context, `--pick ${handle.id}`)),
    );
  context.replyWithoutActing(title, [
    "Select one token, or choose:",
    renderButtonRow(buttons, extraButton),
  ]);
  throw new CommandAborted();
}

function resolveHandle(context: CommandContext, id: string): CreatureHandle {
  // Another script may have linked the token without firing an event.
  const token = getToken(id);
  if (token) indexToken(token);
  invalidateBarLinks(id);
  const matches = getHandlesById(id);
  const [firstMatch] = matches;
  if (!firstMatch) throw new UserInputError(`No token or character has the id "${id}".`);
  if (matches.length > 1 && context.isFromGm && !isPartyHandle(firstMatch)) {
    const choices = matches.map((handle) => ({ handle }));
    promptForTarget(context, choices);
  }
  return firstMatch;
}

/** The distinct handles of `context.targetIds`, whether or not the sender controls them. */
export function resolveNamedHandles(context: CommandContext): CreatureHandle[] {
  const { targetIds } = context;
  if (context.flags.has("ids") && !targetIds.length)
    throw new UserInputError("--ids needs a token or character id.");
  if (targetIds.length > INPUT_LIMITS.targets) {
    throw new UserInputError(
      `One command takes at most ${INPUT_LIMITS.targets} targets, not ${targetIds.length}.`,
    );
  }
  const handles = targetIds.map((id) => resolveHandle(context, id));
  const handlesById = new Map(handles.map((handle) => [handle.id, handle]));
  return [...handlesById.values()];
}

/**
 * Handles a command that the sender may not run on `handles`. If the command supports requests,
 * asks the GM for each creature that the sender may read. Replies with `refusalText` for the rest.
 */
export function requestOrRefuse(
  context: CommandContext,
  handles: CreatureHandle[],
  refusalText: string,
): void {
  const { describeRequest, requestsWhenTyped } = context.command;
  const mayRequest = describeRequest && (context.isFromCard || requestsWhenTyped);
  if (!mayRequest) return context.refuse(refusalText);
  const readableTargets = context.job
    .loadCreatures(handles.slice(0, MAX_TARGET_CHOICES))
    .filter((loaded) => mayReadCreature(context, loaded));
  for (const loaded of readableTargets)
    requestApproval(context, loaded, { actionText: describeRequest(loaded, context) });
  if (!handles.length || readableTargets.length < handles.length) context.refuse(refusalText);
}

/** The explicit targets that the sender controls. The others go to `requestOrRefuse`. */
export function resolveControlledHandles(context: CommandContext): CreatureHandle[] {
  const handles = resolveNamedHandles(context);
  const uncontrolledHandles = handles.filter((handle) => !isControlledBySender(context, handle));
  if (uncontrolledHandles.length)
    requestOrRefuse(context, uncontrolledHandles, "You can act only on a token that you control.");
  return handles.filter((handle) => !uncontrolledHandles.includes(handle));
}

export function refuseNonCreature(context: CommandContext, handle: CreatureHandle): void {
  const reasonText = handle.sheet.isUnreadable
    ? describeViolation({ reason: "unreadable-sheet" })
    : "is no creature: it has no hero's sheet and no maximum HP.";
  context.refuse(`${getDisplayName(handle)} ${reasonText}`);
}

/** Loads `handles`, and replies with a refusal for each that is not a creature. */
export function loadTargets(context: CommandContext, handles: CreatureHandle[]): LoadedCreature[] {
  for (const handle of handles)
    if (!context.job.loadCreature(handle)) refuseNonCreature(context, handle);
  return context.job.loadCreatures(handles);
}

const isAlive = ({ creature }: LoadedCreature): boolean => getLifeStage(creature) !== "dead";

/** If a player has a living hero in view, omits their heroes who are up and out of view. */
function omitSpareHeroes(creatures: LoadedCreature[]): LoadedCreature[] {
  const heroes = creatures.filter((loaded) => isHero(loaded.creature) && isAlive(loaded));
  const heroesOutOfView = heroes.filter(({ handle }) => !isCreatureInView(handle));
  if (heroesOutOfView.length === heroes.length) return creatures;
  const spareHeroes = heroesOutOfView.filter(({ creature }) => getLifeStage(creature) === "up");
  return creatures.filter((loaded) => !spareHeroes.includes(loaded));
}

/** Returns the `creatures` that pass `filter`, or all `creatures` if none does. */
function preferMatching(creatures: LoadedCreature[], filter: TargetFilter): LoadedCreature[] {
  const matches = creatures.filter(filter);
  return matches.length ? matches : creatures;
}

/**
 * The sender's characters. For the GM they are all the heroes if there is a `filter`, which the
 * caller then applies, and otherwise the characters that list the GM as a controller.
 */
export function loadSendersCreatures(
  context: CommandContext,
  filter?: TargetFilter,
): LoadedCreature[] {
  if (!context.isFromGm)
    return context.job.loadCreatures(
      getPlayerHandles().filter((handle) => isControlledBySender(context, handle)),
    );
  if (filter)
    return context.job.loadCreatures([...getPlayerHandles(), ...findManagedHandles(isHero)]);
  return context.job.loadCreatures(
    findCharacterHandles((character) => getControlledByIds(character).includes(context.playerId)),
  );
}

/**
 * The explicit targets, or else the sender's one creature that passes `filter`. Ends the command if
 * there is no target, or if several creatures pass.
 */
export function resolveTargets(context: CommandContext, filter?: TargetFilter): LoadedCreature[] {
  if (context.hasExplicitTargets) {
    const targets = loadTargets(context, resolveControlledHandles(context));
    if (!targets.length) throw new CommandAborted();
    return targets;
  }
  const candidates = loadSendersCreatures(context, filter);
  const isMatch = filter ?? (() => true);
  // If none of a player's characters passes, they stay targets, so the player gets the violation.
  const targets = context.isFromGm
    ? candidates.filter(isMatch)
    : preferMatching(preferMatching(omitSpareHeroes(candidates), isMatch), isAlive);
  if (targets.length > 1) promptForTarget(context, targets);
  if (!targets.length)
    throw new UserInputError("No target: select a token on the map first, and then try again.");
  return targets;
}

export function applyActionToTargets(
  context: CommandContext,
  action: Action,
  filter?: TargetFilter,
): void {
  context.forEachTarget(resolveTargets(context, filter), (loaded) =>
    context.applyAction(loaded, action),
  );
}

/** The explicit targets that the sender may read. `verb` appears in the refusal for the others. */
export function resolveReadableTargets(
  context: CommandContext,
  verb: "see" | "fix",
): LoadedCreature[] {
  const handles = resolveNamedHandles(context);
  if (context.isFromGm) return loadTargets(context, handles);
  const readableTargets = context.job
    .loadCreatures(handles)
    .filter((loaded) => mayReadCreature(context, loaded));
  if (readableTargets.length < handles.length)
    context.refuse(`You can ${verb} only the party, and creatures that you control.`);
  return readableTargets;
}
