// Handlers of the commands that amend a history entry.
import { AMENDMENT_TEXTS, formatBonus } from "../../cards/amendments.ts";
import { formatAmendmentPreview, formatHealingNote } from "../../cards/fix.ts";
import { renderFullDamagePrompt } from "../../cards/prompts.ts";
import { describeViolation, GM_APPROVAL_TEXTS } from "../../cards/violations.ts";
import {
  applyAmendment,
  previewAmendment,
  proposeAmendment,
} from "../../engine/creatures/amendments.ts";
import type { LoadedCreature } from "../../engine/creatures/loaded-creature.ts";
import { createCreatureView } from "../../engine/messages/creature-view.ts";
import { rollDie } from "../../roll20/sandbox.ts";
import type { AmendmentArguments, AmendmentParameters } from "../../rules/amendments/amendment.ts";
import {
  type AmendmentId,
  type AmendmentProposal,
  AMENDMENTS,
  getDamageLowerBound,
} from "../../rules/amendments/registry.ts";
import { hasCondition, isHero } from "../../rules/creature.ts";
import {
  type DieRoller,
  type RollBonus,
  rollHighestFace,
  rollLowestFace,
} from "../../rules/dice/dice.ts";
import { isHitEntry } from "../../rules/history/history-window.ts";
import { ignoreViolation } from "../../rules/violations.ts";
import type { CommandContext } from "../core/command-context.ts";
import { TargetError } from "../core/errors.ts";
import { parseAmount, parseHp, parseIntegerFlag } from "../core/parser.ts";
import { mayReadCreature } from "../core/permissions.ts";
import { type GmRequest, requestApproval, requestRuleOverride } from "../core/requests.ts";
import { resolveNamedHandles, resolveTargets, type TargetFilter } from "../core/targets.ts";
import { parseBonus } from "../gameplay/roll-options.ts";
import {
  isBlindToSender,
  isEntryOwnedBySender,
  isRollHiddenFromSender,
  mayReadEntry,
} from "./entry-permissions.ts";

/** `--hit` is the id of the history entry that a button was created for. */
export const getEntryIdFlag = (context: CommandContext): number | undefined =>
  parseIntegerFlag(context, "hit");

/** Forwards an amendment to the GM unvalidated, since even a refusal would leak blind results. */
export function requestBlindAmendment(
  context: CommandContext,
  loaded: LoadedCreature,
  amendmentId: AmendmentId,
  { damage, hp, bonus, face }: AmendmentArguments,
): void {
  const argument = damage ?? hp ?? face ?? (bonus && formatBonus(bonus));
  const argumentText = argument === undefined ? "" : ` (${argument})`;
  requestApproval(context, loaded, {
    actionText: `use ${AMENDMENT_TEXTS[amendmentId].label}${argumentText} on ${loaded.name}`,
    reasonText: "The death saves are blind, so only the GM sees what comes of it.",
  });
}

/** Describes what Allow would do and, for the GM only, previews the result. */
function describeProposal(
  loaded: LoadedCreature,
  { amendmentId, entry }: AmendmentProposal,
  args: AmendmentArguments,
): GmRequest {
  const formatPreview = (rollDie: DieRoller): string => {
    const proposal = proposeAmendment(
      loaded,
      amendmentId,
      entry.id,
      { ...args, forced: true },
      rollDie,
    );
    return formatAmendmentPreview(createCreatureView(loaded), previewAmendment(loaded, proposal));
  };
  const [highText, lowText] = [rollHighestFace, rollLowestFace].map(formatPreview);
  const resultText =
    highText === lowText
      ? `Result: ${highText}`
      : `With a high roll: ${highText}. With a low roll: ${lowText}`;
  const healingNote =
    isHitEntry(entry) && amendmentId !== "correct"
      ? formatHealingNote(loaded.historyWindow.getHealingAfter(entry))
      : "";
  return {
    actionText: AMENDMENT_TEXTS[amendmentId].describeRequest({ ...args, entry, name: loaded.name }),
    gmOnlyText: `${resultText}. ${healingNote}`,
  };
}

function mayApplyProposal(
  context: CommandContext,
  loaded: LoadedCreature,
  { amendmentId, entry, gmApprovalReason }: AmendmentProposal,
): boolean {
  if (context.isFromGm) return true;
  return (
    isEntryOwnedBySender(context, loaded, entry) &&
    AMENDMENTS[amendmentId].requiredRole === "controller" &&
    !gmApprovalReason
  );
}

/**
 * Applies an amendment to entry `entryId`, or else to the latest applicable entry. Asks the GM
 * instead if it violates a rule or the sender lacks permission.
 */
export function amendOrRequest(
  context: CommandContext,
  loaded: LoadedCreature,
  amendmentId: AmendmentId,
  args: AmendmentArguments = {},
  entryId = getEntryIdFlag(context),
): void {
  if (isBlindToSender(context, loaded) && !AMENDMENTS[amendmentId].mayRevive)
    return requestBlindAmendment(context, loaded, amendmentId, args);
  const proposal = proposeAmendment(loaded, amendmentId, entryId, args);
  const { entry, gmApprovalReason, overridableViolation } = proposal;
  if (isRollHiddenFromSender(context, entry))
    return requestBlindAmendment(context, loaded, amendmentId, args);
  const entryFlag = `--hit ${entry.id}`;

  if (overridableViolation && !args.forced)
    return requestRuleOverride(context, loaded, {
      ...describeProposal(loaded, proposal, args),
      reasonText: `${loaded.name} ${describeViolation(overridableViolation)}`,
      flags: [entryFlag, "--force"],
    });

  const damageLowerBound = args.damage === undefined && getDamageLowerBound(amendmentId, entry);
  if (damageLowerBound)
    return context.replyWithoutActing(
      "How much?",
      renderFullDamagePrompt(createCreatureView(loaded), amendmentId, entry.id, damageLowerBound),
    );

  if (!mayApplyProposal(context, loaded, proposal))
    return requestApproval(context, loaded, {
      ...describeProposal(loaded, proposal, args),
      reasonText: gmApprovalReason && GM_APPROVAL_TEXTS[gmApprovalReason],
      flags: [entryFlag],
    });

  const rolledProposal = proposeAmendment(loaded, amendmentId, entry.id, args, rollDie);
  applyAmendment(loaded, rolledProposal, context.undoGroupId);
}

/** The target of a card's button, if the sender may read its `--hit` entry, whoever controls it. */
function findButtonTarget(context: CommandContext): LoadedCreature | undefined {
  if (!context.isFromCard) return undefined;
  const [loaded] = context.job.loadCreatures(resolveNamedHandles(context));
  if (!loaded) return undefined;
  const entry = loaded.historyWindow.unbounded.entries.find(
    ({ id }) => id === getEntryIdFlag(context),
  );
  const isReadable =
    entry && mayReadCreature(context, loaded) && mayReadEntry(context, loaded, entry);
  return isReadable ? loaded : undefined;
}

export function resolveAmendmentTargets(
  context: CommandContext,
  filter?: TargetFilter,
): LoadedCreature[] {
  const buttonTarget = findButtonTarget(context);
  return buttonTarget ? [buttonTarget] : resolveTargets(context, filter);
}

function parseBonusArgument(context: CommandContext): RollBonus {
  const nameWordCount = context.command.name.split(" ").length;
  return parseBonus(context, "The bonus", ({ words }) => words.slice(nameWordCount).join(""));
}

/** The parser of each amendment parameter, which reads the words after the command's name. */
const ARGUMENT_PARSERS: {
  [Name in keyof AmendmentParameters]: (context: CommandContext) => AmendmentParameters[Name];
} = {
  damage: ({ words }) => parseAmount(words[0], "The damage"),
  hp: ({ words }) => parseHp(words[0]),
  bonus: parseBonusArgument,
};

function parseAmendmentArguments(
  context: CommandContext,
  amendmentId: AmendmentId,
): AmendmentArguments {
  const { parameter, needsFullDamage, rollsDie } = AMENDMENTS[amendmentId];
  if (parameter) return { [parameter]: ARGUMENT_PARSERS[parameter](context) };
  if (rollsDie) return { face: parseIntegerFlag(context, "roll", 1, 20) };
  if (needsFullDamage && context.words.length) return { damage: ARGUMENT_PARSERS.damage(context) };
  return {};
}

export function runAmendmentCommand(context: CommandContext, amendmentId: AmendmentId): void {
  const args = parseAmendmentArguments(context, amendmentId);
  // With no explicit target, an amendment that needs the GM selects only a creature that is not up.
  const isCandidate = (loaded: LoadedCreature): boolean => {
    if (isBlindToSender(context, loaded)) return true;
    const proposal = ignoreViolation(() => proposeAmendment(loaded, amendmentId, undefined, args));
    if (!proposal) return false;
    const needsGm = !!proposal.gmApprovalReason || AMENDMENTS[amendmentId].requiredRole === "GM";
    return !needsGm || !hasCondition(loaded.creature, "up");
  };
  context.forEachTarget(resolveAmendmentTargets(context, isCandidate), (loaded) =>
    amendOrRequest(context, loaded, amendmentId, args),
  );
}

/** Makes a monster a hero. If a hit has just dropped it, that hit is replayed. */
export function runMakeHeroCommand(context: CommandContext): void {
  context.forEachTarget(resolveAmendmentTargets(context), (loaded) => {
    if (isHero(loaded.creature)) throw new TargetError("is a hero already.");
    const hasDropped = !!ignoreViolation(() => proposeAmendment(loaded, "set-role"));
    if (hasDropped || !context.isFromGm) amendOrRequest(context, loaded, "set-role");
    else context.applyAction(loaded, { type: "set-role", role: "hero" });
  });
}
