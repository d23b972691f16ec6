// `!hk correct` and `!hk fix never-down`, which amend the value of an HP edit.
import { renderButton, renderButtonRow, renderRollQuery } from "../../cards/components.ts";
import { html } from "../../cards/html.ts";
import { formatTargetFlag } from "../../cards/view-models.ts";
import {
  createAmendmentContext,
  previewAmendment,
  proposeAmendment,
} from "../../engine/creatures/amendments.ts";
import { findStoredHandles } from "../../engine/creatures/handles.ts";
import type { LoadedCreature } from "../../engine/creatures/loaded-creature.ts";
import { findEntryOrLatest } from "../../rules/amendments/amendment.ts";
import { correctHpAmendment, findRetypedHp } from "../../rules/amendments/corrections.ts";
import { AMENDMENTS } from "../../rules/amendments/registry.ts";
import { unpackCreature } from "../../rules/creature.ts";
import { isDamageOrHealing } from "../../rules/history/history-window.ts";
import {
  type CreatureRecord,
  getEffectiveEntries,
  type HistoryEntry,
} from "../../rules/history/history.ts";
import { getAllCreatureRecords } from "../../state/creatures.ts";
import { getLast } from "../../util/array.ts";
import { isJsonEqual } from "../../util/json.ts";
import type { CommandContext } from "../core/command-context.ts";
import { TargetError, UserInputError } from "../core/errors.ts";
import { parseAmount, parseHp } from "../core/parser.ts";
import { createFollowUpCommand } from "../core/requests.ts";
import { promptForTarget, resolveTargets } from "../core/targets.ts";
import {
  amendOrRequest,
  getEntryIdFlag,
  requestBlindAmendment,
  resolveAmendmentTargets,
} from "./amend.ts";
import { isBlindToSender } from "./entry-permissions.ts";

/** The undo group id of the latest damage or healing, or else its entry id, or else 0. */
function getLastHpEditId({ history }: CreatureRecord): number {
  const lastEntry = getLast(getEffectiveEntries(history).filter(isDamageOrHealing));
  const undoGroup = history.find(
    ({ entries, amendment }) => !amendment && entries[0] === lastEntry,
  );
  return undoGroup?.id ?? lastEntry?.id ?? 0;
}

/**
 * The creatures whose HP was edited last, even if the rules rejected the edit. There are several if
 * one command hit several. For a player, only their own creatures are considered.
 */
export function findLastEditedCreatures(context: CommandContext): LoadedCreature[] {
  const latestEditId = Math.max(0, ...getAllCreatureRecords().map(getLastHpEditId));
  if (!context.isFromGm) return resolveTargets(context, (loaded) => getLastHpEditId(loaded) > 0);
  if (!latestEditId) throw new UserInputError("Nobody has been hit or healed lately.");
  return context.job.loadCreatures(
    findStoredHandles((record) => getLastHpEditId(record) === latestEditId),
  );
}

/** The knock-down hit `entryId`, or else the latest, if it was overwritten with an HP above 0. */
function findOverwrittenHit(
  { historyWindow }: LoadedCreature,
  entryId?: number,
): HistoryEntry | undefined {
  const hit = findEntryOrLatest(historyWindow.knockDownHits, entryId);
  return hit && correctHpAmendment.getDefaultArgument!(historyWindow, hit) ? hit : undefined;
}

/** The latest overwritten hit, if it is in the same epoch as the latest damage or healing. */
function findRecentOverwrittenHit(loaded: LoadedCreature): HistoryEntry | undefined {
  const hit = findOverwrittenHit(loaded);
  const lastEntry = getLast(loaded.historyWindow.entries.filter(isDamageOrHealing));
  return hit?.epochId === lastEntry?.epochId ? hit : undefined;
}

/** The HP that an entry would have left had it healed by `--healing`, if that flag is present. */
function getHpAfterHealing(
  { flags }: CommandContext,
  { before }: HistoryEntry,
): number | undefined {
  if (!flags.has("healing")) return undefined;
  const { hp, maxHp } = unpackCreature(before);
  return Math.min(hp + parseAmount(flags.get("healing"), "The healing"), maxHp || Infinity);
}

/** Without `explicitHp`, derives the HP from `--healing` or a retyped value, or else prompts. */
function correctHp(
  context: CommandContext,
  loaded: LoadedCreature,
  explicitHp: number | undefined,
  entryId?: number,
): void {
  if (isBlindToSender(context, loaded))
    return requestBlindAmendment(context, loaded, "correct", { hp: explicitHp });
  const { creature, historyWindow } = loaded;
  const entry = AMENDMENTS.correct.findEntry(createAmendmentContext(loaded), entryId);
  const hp = explicitHp ?? getHpAfterHealing(context, entry) ?? findRetypedHp(historyWindow, entry);
  const exceedsMaximum = creature.maxHp > 0 && (hp ?? 0) > creature.maxHp;
  if (hp === undefined || exceedsMaximum) {
    const command = html`!hk correct ${renderRollQuery("The right HP")} ${!!entryId && `--hit ${entryId} `}${formatTargetFlag(loaded)}`;
    return context.replyWithoutActing("Which HP?", [
      exceedsMaximum && `${hp} is above the maximum of ${creature.maxHp}. `,
      `What should ${loaded.name}'s HP have been after the latest edit?`,
      renderButtonRow(renderButton("Give the HP", command, { isPrimary: true })),
    ]);
  }
  const preview = previewAmendment(loaded, proposeAmendment(loaded, "correct", entryId, { hp }));
  if (isJsonEqual(preview.creature, creature))
    throw new TargetError("would be no different, so there is nothing to correct.");
  amendOrRequest(context, loaded, "correct", { hp }, entryId);
}

/** Ignores a leading minus sign, since users type damage as they would into a bar. */
function parseDamageFlag({ flags }: CommandContext): number | undefined {
  const text = flags.get("damage")?.replace(/^[-\u2212\u2013](?=\d)/, "");
  return text === undefined ? undefined : parseAmount(text, "The damage");
}

function resolveCorrectionTargets(context: CommandContext): LoadedCreature[] {
  const targets = context.hasExplicitTargets
    ? resolveAmendmentTargets(context)
    : findLastEditedCreatures(context);
  if (targets.length > 1 && !context.flags.has("ids")) {
    const idsFlag = `--ids ${targets.map(({ id }) => id).join()}`;
    const allTargetsCommand = createFollowUpCommand(context, idsFlag);
    promptForTarget(context, targets, "Whose hit?", renderButton("All of them", allTargetsCommand));
  }
  return targets;
}

export function runCorrectCommand(context: CommandContext): void {
  const [hpText] = context.words;
  const damage = parseDamageFlag(context);
  const providedValues = [hpText, damage, context.flags.get("healing")].filter(
    (value) => value !== undefined,
  );
  if (providedValues.length > 1)
    throw new UserInputError("Give the right HP, --damage or --healing, not both.");
  const hp = hpText ? parseHp(hpText) : undefined;
  context.forEachTarget(resolveCorrectionTargets(context), (loaded) => {
    if (damage !== undefined)
      return amendOrRequest(context, loaded, "wrong-number", {
        damage,
        isWholeDamage: context.flags.has("whole"),
      });
    const overwrittenHit = providedValues.length ? undefined : findRecentOverwrittenHit(loaded);
    correctHp(context, loaded, hp, getEntryIdFlag(context) ?? overwrittenHit?.id);
  });
}

export function runNeverWentDownCommand(context: CommandContext): void {
  const findHit = (loaded: LoadedCreature): HistoryEntry | undefined =>
    findOverwrittenHit(loaded, getEntryIdFlag(context));

  const targets = resolveAmendmentTargets(context, (loaded) => !!findHit(loaded));
  context.forEachTarget(targets, (loaded) => {
    const hit = findHit(loaded);
    if (!hit)
      throw new TargetError(
        "has no knock-down that was typed over. Type the right HP into the bar.",
      );
    correctHp(context, loaded, undefined, hit.id);
  });
}
