// Proposes, previews and applies amendments to a loaded creature's history.
import type { AmendmentPreview } from "../../cards/view-models.ts";
import type { RuleEnvironment } from "../../rules/action-context.ts";
import type { AmendmentArguments, AmendmentContext } from "../../rules/amendments/amendment.ts";
import {
  type AmendmentId,
  type AmendmentProposal,
  AMENDMENTS,
  buildProposal,
  findGmOnlyRefund,
} from "../../rules/amendments/registry.ts";
import { type DieRoller, rollHighestFace, rollLowestFace } from "../../rules/dice/dice.ts";
import { type CreatureStatus, getCreatureStatus } from "../../rules/display/status.ts";
import type { CreatureRecord } from "../../rules/history/history.ts";
import { replayHistory } from "../../rules/history/replay.ts";
import type { ActionResult } from "../../rules/reducer.ts";
import type { GmApprovalReason } from "../../rules/violations.ts";
import { allocateId, getLatestId } from "../../state/ids.ts";
import { getSettings } from "../../state/settings.ts";
import { isJsonEqual } from "../../util/json.ts";
import type { LoadedCreature } from "./loaded-creature.ts";

export function createAmendmentContext(
  loaded: LoadedCreature,
  rollDie: DieRoller = rollHighestFace,
): AmendmentContext {
  return {
    historyWindow: loaded.historyWindow,
    gear: loaded.gear,
    rollDie,
    rollSave: loaded.environment.rollSave,
    settings: getSettings(),
  };
}

function replayProposal(
  loaded: LoadedCreature,
  proposal: AmendmentProposal,
  undoGroupId: number,
  environment: RuleEnvironment,
): CreatureRecord & ActionResult {
  const initialCreature = loaded.rules.applyTo(proposal.initialCreature);
  return replayHistory(loaded, { ...proposal, initialCreature }, undoGroupId, environment);
}

/** Replays `proposal` with `rollDie` in place of real dice, and stores nothing. */
const simulateProposal = (
  loaded: LoadedCreature,
  proposal: AmendmentProposal,
  rollDie: DieRoller,
): ActionResult =>
  replayProposal(loaded, proposal, getLatestId() + 1, { ...loaded.environment, rollDie });

/** Returns why `proposal` needs the GM, if its replay with the highest dice refunds something. */
export function findProposalGmOnlyRefund(
  loaded: LoadedCreature,
  proposal: AmendmentProposal,
): GmApprovalReason | undefined {
  // A block is proposed for each hit, so that common case skips the replay.
  if (AMENDMENTS[proposal.amendmentId].mayRevive && !loaded.creature.hadLastStand) return undefined;
  const { creature } = simulateProposal(loaded, proposal, rollHighestFace);
  return findGmOnlyRefund(loaded.historyWindow, creature, proposal.amendmentId);
}

/** Has no side effects. Without `rollDie`, each die of the amendment has its highest face. */
export function proposeAmendment(
  loaded: LoadedCreature,
  amendmentId: AmendmentId,
  entryId?: number,
  args?: AmendmentArguments,
  rollDie?: DieRoller,
): AmendmentProposal {
  const buildWithDice = (roller?: DieRoller): AmendmentProposal =>
    buildProposal(amendmentId, createAmendmentContext(loaded, roller), entryId, args);
  const proposal = buildWithDice(rollDie);
  // A low die can revive too, since a failed check may start a Last Stand.
  const mayRollLow = AMENDMENTS[amendmentId].rollsDie && !rollDie;
  const gmApprovalReason =
    proposal.gmApprovalReason ??
    findProposalGmOnlyRefund(loaded, proposal) ??
    (mayRollLow ? findProposalGmOnlyRefund(loaded, buildWithDice(rollLowestFace)) : undefined);
  return { ...proposal, gmApprovalReason };
}

/** `needsRoll` is set if the result depends on a die that has yet to be rolled. */
export function previewAmendment(
  loaded: LoadedCreature,
  proposal: AmendmentProposal,
): AmendmentPreview {
  const highest = simulateProposal(loaded, proposal, rollHighestFace);
  const lowest = simulateProposal(loaded, proposal, rollLowestFace);
  const getStatus = ({ creature }: ActionResult): CreatureStatus =>
    getCreatureStatus(creature, getSettings());
  return {
    creature: highest.creature,
    events: highest.events,
    needsRoll: !isJsonEqual(getStatus(highest), getStatus(lowest)),
  };
}

export function applyAmendment(
  loaded: LoadedCreature,
  proposal: AmendmentProposal,
  undoGroupId = allocateId(),
): void {
  const result = replayProposal(loaded, proposal, undoGroupId, loaded.environment);
  loaded.latestHitId = proposal.pendingEntries[0]!.id;
  loaded.update(result, [...proposal.leadingEvents, ...result.events]);
}
