import { renderButton, renderButtonRow } from "../../cards/components.ts";
import { renderEarlierHitPrompt } from "../../cards/prompts.ts";
import { renderGiveShieldButtons, renderShieldPanel } from "../../cards/shield.ts";
import { formatTargetFlag } from "../../cards/view-models.ts";
import { describeViolation } from "../../cards/violations.ts";
import { isInCombat } from "../../engine/combat/rows.ts";
import type { LoadedCreature } from "../../engine/creatures/loaded-creature.ts";
import { createCreatureView } from "../../engine/messages/creature-view.ts";
import type { HitEntry } from "../../rules/history/history-window.ts";
import type { HistoryEntry } from "../../rules/history/history.ts";
import { findBlockViolation } from "../../rules/shield-block/block.ts";
import { findShieldRepairViolation, getRestRepairHp } from "../../rules/shield-block/repair.ts";
import { createShield, GM_SHIELD_ITEM_ID } from "../../rules/shield-block/shield.ts";
import { getLast } from "../../util/array.ts";
import type { CommandContext } from "../core/command-context.ts";
import { UserInputError } from "../core/errors.ts";
import { INPUT_LIMITS, parseAmount, parseChoice, parseIntegerFlag } from "../core/parser.ts";
import { createFollowUpCommand, requestRuleOverride } from "../core/requests.ts";
import { applyActionToTargets, resolveTargets, type TargetFilter } from "../core/targets.ts";
import { amendOrRequest, resolveAmendmentTargets } from "../corrections/amend.ts";
import { requireHp } from "./hit-points.ts";

const MAX_TOOL_NAME_LENGTH = 60;

const hasShield = ({ creature }: LoadedCreature): boolean => !!creature.shield;

function refuseMissingShield(context: CommandContext, loaded: LoadedCreature): void {
  const remedy = context.isFromGm
    ? renderButtonRow(renderGiveShieldButtons(loaded))
    : "Equip one on the sheet first.";
  context.refuse([`${loaded.name} is not wielding a shield. `, remedy]);
}

/** `!shieldblock 12` may refer to 12 damage that the GM already typed. It must not apply twice. */
function findDuplicateHit(
  { historyWindow }: LoadedCreature,
  damage: number,
  { resist }: { resist: boolean },
): HitEntry | undefined {
  const matchesDamage = ({ action }: HitEntry): boolean =>
    action.amount === damage ||
    (resist && action.amount === Math.floor(damage / 2)) ||
    (!!action.isLowerBound && action.amount < damage);
  const isRecent = (hit: HitEntry): boolean =>
    !historyWindow.findExpiryReason(hit) || hit === getLast(historyWindow.hits);
  return getLast(
    historyWindow.hits.filter((hit) => !hit.action.block && isRecent(hit) && matchesDamage(hit)),
  );
}

function blockNewHit(context: CommandContext, loaded: LoadedCreature, damage: number): void {
  requireHp(loaded);
  const { handle, creature, gear, name } = loaded;
  const resist = context.flags.has("resist");
  const forced = context.flags.has("force");
  const duplicateHit = context.flags.has("new")
    ? undefined
    : findDuplicateHit(loaded, damage, { resist });
  if (duplicateHit) {
    return context.replyWithoutActing("Which hit?", [
      `${name} has taken a hit of ${duplicateHit.action.amount}. Is this the same one?`,
      renderButtonRow(
        renderButton(
          "The same hit",
          createFollowUpCommand(context, `--hit ${duplicateHit.id}`, formatTargetFlag(loaded)),
          { isPrimary: true },
        ),
        renderButton(
          "A new hit",
          createFollowUpCommand(context, "--new", formatTargetFlag(loaded)),
        ),
      ),
    ]);
  }
  const spendsReaction = isInCombat(handle);
  const overridableViolation = forced
    ? undefined
    : findBlockViolation(creature, gear, { requiresReaction: spendsReaction });
  const block = { resist, forced, spendsReaction };
  if (!overridableViolation)
    return context.applyAction(loaded, { type: "damage", amount: damage, block });
  requestRuleOverride(context, loaded, {
    actionText: `block${resist ? " and resist" : ""} a new hit of ${damage} on ${name}`,
    reasonText: `${name} ${describeViolation(overridableViolation)}`,
    flags: ["--force"],
  });
}

/**
 * The latest hit, if it is unblocked and temporary HP has been set to 0 since. That edit may have
 * been a newer hit that the script could not detect.
 */
function findHitBeforeTempHpCleared({ historyWindow }: LoadedCreature): HitEntry | undefined {
  const hit = getLast(historyWindow.hits);
  const clearsTempHp = ({ action }: HistoryEntry): boolean =>
    action.type === "sync-values" && action.tempHp === 0;
  if (!hit || hit.action.block) return undefined;
  return historyWindow.getEntriesAfter(hit).some(clearsTempHp) ? hit : undefined;
}

/** Amends the hit in `--hit`, or else the latest hit. */
function blockRecordedHit(
  context: CommandContext,
  loaded: LoadedCreature,
  damage: number | undefined,
): void {
  const ambiguousHit = !context.flags.has("hit") && findHitBeforeTempHpCleared(loaded);
  if (ambiguousHit)
    return context.replyWithoutActing(
      "Which hit?",
      renderEarlierHitPrompt(createCreatureView(loaded), ambiguousHit),
    );
  const amendmentId = context.flags.has("resist") ? "resisted" : "block";
  amendOrRequest(context, loaded, amendmentId, { damage, forced: context.flags.has("force") });
}

function requireValidBlockFlags(context: CommandContext, damage: number | undefined): void {
  if (context.flags.has("force") && !context.isFromGm)
    throw new UserInputError("Only the GM can use --force.");
  const flagNeedingDamage = ["resist", "new"].find((flag) => context.flags.has(flag));
  if (flagNeedingDamage && damage === undefined)
    throw new UserInputError(
      `--${flagNeedingDamage} needs the damage, before any resistance: !shieldblock 12 --${flagNeedingDamage}.`,
    );
}

const canBlockRecordedHit = ({ creature, historyWindow }: LoadedCreature): boolean =>
  !!creature.shield &&
  historyWindow.hits.some((hit) => !hit.action.block && !historyWindow.findExpiryReason(hit));

function getBlockTargetFilter(
  context: CommandContext,
  damage: number | undefined,
): TargetFilter | undefined {
  if (damage === undefined) return canBlockRecordedHit;
  // A GM who gives `damage` must select the target. It is not inferred from who has a shield.
  return context.isFromGm ? undefined : hasShield;
}

export function runShieldBlockCommand(context: CommandContext): void {
  const damage = context.words.length ? parseAmount(context.words[0], "Damage") : undefined;
  requireValidBlockFlags(context, damage);
  const targets = resolveAmendmentTargets(context, getBlockTargetFilter(context, damage));
  const isRecordedHit = damage === undefined || context.flags.has("hit");
  context.forEachTarget(targets, (loaded) => {
    const hadShield =
      isRecordedHit && loaded.historyWindow.hits.some(({ before }) => before.shield);
    if (!hasShield(loaded) && !hadShield) refuseMissingShield(context, loaded);
    else if (isRecordedHit) blockRecordedHit(context, loaded, damage);
    else blockNewHit(context, loaded, damage);
  });
}

export function runEquipCommand(context: CommandContext): void {
  const materialText = context.words[0]?.replace(/^wooden$/i, "wood").replace(/^steel$/i, "metal");
  const material = parseChoice(materialText, "The shield", ["wood", "metal", "other"]);
  const tool = context.flags.get("tool");
  if (tool === "") throw new UserInputError("--tool needs a name, such as leatherworker's tools.");
  const dr = parseIntegerFlag(context, "dr", 0, INPUT_LIMITS.amount);
  const hp = parseIntegerFlag(context, "hp", 1, INPUT_LIMITS.amount);
  applyActionToTargets(context, {
    type: "equip",
    shield: createShield(GM_SHIELD_ITEM_ID, material, {
      dr,
      hp,
      tool: tool?.slice(0, MAX_TOOL_NAME_LENGTH),
    }),
  });
}

export function runShowShieldCommand(context: CommandContext): void {
  for (const loaded of resolveTargets(context, hasShield)) {
    const { shield } = loaded.creature;
    const restRepairResult =
      (shield && findShieldRepairViolation(loaded, shield)) ??
      getRestRepairHp(loaded.handle.sheet.bonuses.getProficiencyBonus());
    context.reply(
      renderShieldPanel(createCreatureView(loaded), restRepairResult, { isGm: context.isFromGm }),
    );
  }
}
