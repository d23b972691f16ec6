import { interruptCombat } from "../../engine/combat/phases.ts";
import { applyAmendment, proposeAmendment } from "../../engine/creatures/amendments.ts";
import { isPartyMember, isRestPublic } from "../../engine/creatures/audience.ts";
import { getPlayerHandles } from "../../engine/creatures/handles.ts";
import type { LoadedCreature } from "../../engine/creatures/loaded-creature.ts";
import type { ActionOf } from "../../rules/action.ts";
import { isHero, isRollDue, type RestSource } from "../../rules/creature.ts";
import { getApparentCreature } from "../../rules/display/secrets.ts";
import { canBenefitFromRest } from "../../rules/time/rests.ts";
import { ignoreViolation } from "../../rules/violations.ts";
import { beginNewEpoch, isCombatActive } from "../../state/tracker.ts";
import type { CommandContext } from "../core/command-context.ts";
import { TargetError, UserInputError } from "../core/errors.ts";
import { parseChoice } from "../core/parser.ts";
import { requestApproval } from "../core/requests.ts";
import { loadTargets, resolveNamedHandles, resolveTargets } from "../core/targets.ts";

interface RestOptions {
  long: boolean;
  hitDice: boolean;
}

/** With no hero selected, targets the party: the GM often still has a monster selected. */
function resolveGmRestTargets(context: CommandContext): LoadedCreature[] {
  if (context.flags.has("ids") && !context.flags.has("party")) return resolveTargets(context);
  const handles = context.flags.has("party") ? [] : resolveNamedHandles(context);
  if (context.job.loadCreatures(handles).some(({ creature }) => isHero(creature)))
    return loadTargets(context, handles);
  const party = context.job.loadCreatures(getPlayerHandles()).filter(isPartyMember);
  if (!party.length)
    throw new UserInputError("There is no party: no player controls a hero. Select who rests.");
  return party;
}

/** A command for a short rest that a Downed hero took on the sheet also applies Up at 1 HP. */
function applyRest(
  context: CommandContext,
  loaded: LoadedCreature,
  action: ActionOf<"rest">,
): void {
  const mayRepeatSheetRest =
    !action.long && !action.sources.includes("sheet") && loaded.creature.rest;
  const proposal =
    mayRepeatSheetRest && ignoreViolation(() => proposeAmendment(loaded, "up-at-one"));
  if (proposal) applyAmendment(loaded, proposal, context.undoGroupId);
  context.applyAction(loaded, action);
  if (!isRestPublic(loaded, loaded.initial.creature)) loaded.makeEventsPrivate();
}

/** A rest that the GM declares or allows also ends the combat. */
function endCombatAndRest(
  context: CommandContext,
  targets: LoadedCreature[],
  createAction: (loaded: LoadedCreature) => ActionOf<"rest">,
): void {
  beginNewEpoch();
  interruptCombat(context.job, context.undoGroupId);
  context.forEachTarget(targets, (loaded) => applyRest(context, loaded, createAction(loaded)));
}

const parseRestLength = ({ words }: CommandContext): "short" | "long" =>
  parseChoice(words[0], "The rest", ["short", "long"]);

/**
 * Whether the latest rest was allowed for another hero, so that `requester` has yet to be heard.
 * That rest ended its combat, so a request in an active combat is for a new one.
 */
const isCoveredByOthersRequest = (
  { creature: { rest } }: LoadedCreature,
  { long }: RestOptions,
): boolean =>
  !isCombatActive() &&
  rest?.long === long &&
  rest.sources.includes("request") &&
  !rest.sources.includes("player");

function runGmRest(context: CommandContext, options: RestOptions): void {
  const { long, hitDice } = options;
  const [requester] = context.flags.has("allow") ? resolveTargets(context) : [];
  // Two players who each ask for a rest mean one rest. One player who asks twice means two.
  if (requester && isCoveredByOthersRequest(requester, options))
    return applyRest(context, requester, { type: "rest", long, hitDice, sources: ["player"] });
  endCombatAndRest(context, resolveGmRestTargets(context), ({ id }) => {
    if (!requester) return { type: "rest", long, hitDice, sources: ["gm"] };
    // Allow rests the whole party, but `hitDice` applies only to the hero who sent the request.
    const isRequester = id === requester.id;
    const sources: RestSource[] = isRequester ? ["request", "player"] : ["request"];
    return { type: "rest", long, hitDice: hitDice && isRequester, sources };
  });
}

function runPlayerRest(
  context: CommandContext,
  loaded: LoadedCreature,
  { long, hitDice }: RestOptions,
): void {
  const restLength = long ? "long" : "short";
  // For a hero who cannot rest, game time would still advance, which only the GM may decide.
  const apparentCreature = getApparentCreature(loaded.creature);
  if (!canBenefitFromRest(apparentCreature, { long })) {
    const reasonText = isRollDue(apparentCreature)
      ? "a roll is due"
      : apparentCreature.condition.kind;
    throw new TargetError(`cannot take a ${restLength} rest (${reasonText}).`);
  }
  if (!isCombatActive())
    return applyRest(context, loaded, { type: "rest", long, hitDice, sources: ["player"] });
  requestApproval(context, loaded, {
    actionText: `have ${loaded.name} take a ${restLength} rest${hitDice ? " with Hit Dice" : ""}`,
    gmOnlyText: "A fight is on. Allow ends it, and the whole party rests.",
    flags: ["--party"],
  });
}

export function runRestCommand(context: CommandContext): void {
  const options: RestOptions = {
    long: parseRestLength(context) === "long",
    hitDice: context.flags.has("hit-dice"),
  };
  context.job.outbox.title = options.long ? "Long rest" : "Short rest";
  if (context.isFromGm) return runGmRest(context, options);
  if (context.flags.has("party")) throw new UserInputError("Only the GM can rest the party.");
  const targets = resolveTargets(context, ({ creature }) => isHero(creature));
  context.forEachTarget(targets, (loaded) => runPlayerRest(context, loaded, options));
}

/** Applies a rest that a hero's sheet reported during combat, once the GM allows it. */
export function runAllowSheetRestCommand(context: CommandContext): void {
  const long = parseRestLength(context) === "long";
  const targets = resolveTargets(context);
  endCombatAndRest(context, targets, () => ({
    type: "rest",
    long,
    hitDice: true,
    sources: ["sheet"],
  }));
  if (targets.every(({ events }) => !events.length))
    context.replyWithLine("Rest", "The fight is over. The rest has nothing to clear or mend.");
}
