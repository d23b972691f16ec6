// Selects the amendments that a card offers, by a dry run of each as if its button were clicked.
import type { AmendmentOption, AmendmentPreview, FixPage } from "../../cards/view-models.ts";
import type { AmendmentParameters } from "../../rules/amendments/amendment.ts";
import {
  AMENDMENT_IDS,
  type AmendmentId,
  type AmendmentProposal,
  AMENDMENTS,
  getDamageLowerBound,
} from "../../rules/amendments/registry.ts";
import { isHitEntry } from "../../rules/history/history-window.ts";
import type { HistoryEntry } from "../../rules/history/history.ts";
import type { RuleEvent } from "../../rules/rule-event.ts";
import { ignoreViolation } from "../../rules/violations.ts";
import { getLast } from "../../util/array.ts";
import { isJsonEqual } from "../../util/json.ts";
import {
  createAmendmentContext,
  findProposalGmOnlyRefund,
  previewAmendment,
  proposeAmendment,
} from "../creatures/amendments.ts";
import type { LoadedCreature } from "../creatures/loaded-creature.ts";
import { isFutileBlock } from "./block-preview.ts";

/** Placeholder arguments, for the dry run of an amendment whose button prompts for a value. */
const WORST_CASE_ARGUMENTS: AmendmentParameters = {
  damage: 1e6,
  hp: 0,
  bonus: { label: "bonus", flat: -1 },
};
const BEST_CASE_ARGUMENTS: AmendmentParameters = {
  damage: 0,
  hp: 1,
  bonus: { label: "bonus", flat: 99 },
};

/** With the Earlier button, a page of the Fix card has at most 8 buttons. */
const MAX_OPTIONS_PER_PAGE = 7;

/** Same attack replays from an earlier entry, and is offered even if no value changes. */
const hasNoEffect = (
  loaded: LoadedCreature,
  proposal: AmendmentProposal,
  { creature }: AmendmentPreview,
): boolean =>
  proposal.pendingEntries[0]!.id === proposal.entry.id && isJsonEqual(creature, loaded.creature);

/** Returns undefined if the amendment `id` does not apply to `entry`, or would have no effect. */
function dryRunAmendment(
  loaded: LoadedCreature,
  id: AmendmentId,
  entry: HistoryEntry,
): AmendmentOption | undefined {
  const amendment = AMENDMENTS[id];
  const { parameter, rollsDie } = amendment;
  const suggestedAnswer =
    amendment.getDefaultArgument?.(loaded.historyWindow, entry) ?? getDamageLowerBound(id, entry);
  if (amendment.getDefaultArgument && !suggestedAnswer) return undefined;
  const tryProposal = (placeholders: AmendmentParameters): AmendmentProposal | undefined => {
    const args = parameter && { [parameter]: suggestedAnswer ?? placeholders[parameter] };
    return ignoreViolation(() => proposeAmendment(loaded, id, entry.id, args));
  };
  const proposal = tryProposal(WORST_CASE_ARGUMENTS);
  if (!proposal || proposal.overridableViolation) return undefined;
  const bestCaseProposal = parameter && tryProposal(BEST_CASE_ARGUMENTS);
  const option = {
    id,
    entryId: entry.id,
    needsGm: !!proposal.gmApprovalReason,
    mayNeedGm: !!bestCaseProposal && !!findProposalGmOnlyRefund(loaded, bestCaseProposal),
    suggestedAnswer,
  };
  if (parameter || rollsDie || suggestedAnswer) return option;
  const preview = previewAmendment(loaded, proposal);
  const isUseless = hasNoEffect(loaded, proposal, preview) || isFutileBlock(proposal, preview);
  return isUseless ? undefined : { ...option, preview };
}

function buildAmendmentOption(
  loaded: LoadedCreature,
  id: AmendmentId,
  entry: HistoryEntry,
): AmendmentOption | undefined {
  const isOffered = AMENDMENTS[id].isOfferedFor?.(loaded.historyWindow, entry) ?? true;
  return isOffered ? dryRunAmendment(loaded, id, entry) : undefined;
}

/** Builds the page for the latest of `entries` that has options, omitting the first `offset`. */
export function buildFixPage(
  loaded: LoadedCreature,
  entries: HistoryEntry[],
  offset = 0,
): FixPage | undefined {
  const entry = getLast(entries);
  if (!entry) return undefined;
  const allOptions = AMENDMENT_IDS.flatMap((id) => buildAmendmentOption(loaded, id, entry) ?? []);
  const options = allOptions.slice(offset);
  const earlierEntries = entries.slice(0, -1);
  if (!options.length) return buildFixPage(loaded, earlierEntries);
  const hasOptions = (candidate: HistoryEntry): boolean =>
    AMENDMENT_IDS.some((id) => buildAmendmentOption(loaded, id, candidate));
  const hasMoreOptions = options.length > MAX_OPTIONS_PER_PAGE;
  const nextEntry = hasMoreOptions ? entry : earlierEntries.reverse().find(hasOptions);
  const nextOffset = hasMoreOptions ? offset + MAX_OPTIONS_PER_PAGE : 0;
  return {
    entry,
    options: options.slice(0, MAX_OPTIONS_PER_PAGE),
    healingSince: isHitEntry(entry) ? loaded.historyWindow.getHealingAfter(entry) : 0,
    next: nextEntry && { entry: nextEntry, skip: nextOffset },
  };
}

/** Returns the amendments whose buttons go on the card that reports `events`. */
export function getAmendmentOptionsForEvents(
  loaded: LoadedCreature,
  events: readonly RuleEvent[],
): AmendmentOption[] {
  const context = createAmendmentContext(loaded);
  return AMENDMENT_IDS.flatMap((id) => {
    const amendment = AMENDMENTS[id];
    if (!amendment.isOfferedWith) return [];
    // Never went down amends the knock-down hit, however many turns ago that was.
    const entryId =
      amendment.getDefaultArgument && getLast(context.historyWindow.knockDownHits)?.id;
    const entry = ignoreViolation(() => amendment.findEntry(context, entryId));
    if (!entry || !amendment.isOfferedWith(events, context.historyWindow, entry)) return [];
    return buildAmendmentOption(loaded, id, entry) ?? [];
  });
}
