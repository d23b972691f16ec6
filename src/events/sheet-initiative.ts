import { FIRST_ROLL_STANDS_TEXT } from "../cards/notices.ts";
import { describeViolation } from "../cards/violations.ts";
import {
  addInitiativeToTracker,
  announceInitiative,
  findEarlierInitiative,
  getInitiativeSkill,
  type InitiativeEntrant,
  type InitiativeResult,
  isRowFromSheetRoll,
  readInitiativeModifier,
  rollD20ForHandle,
} from "../engine/combat/initiative.ts";
import { applyTrackerSnapshots, writeTracker } from "../engine/combat/tracker-watcher.ts";
import { getPrimaryToken, isHeroHandle } from "../engine/creatures/audience.ts";
import {
  type CreatureHandle,
  getCharacterHandles,
  getTokenHandle,
} from "../engine/creatures/handles.ts";
import { markIfWhispered, reportRollNotCounted } from "../engine/input/chat-rolls.ts";
import type { Job } from "../engine/jobs/job.ts";
import { continueJobAfter, enqueueJobWithOwnOutbox } from "../engine/jobs/queue.ts";
import { getTextProperty, type Roll20Object } from "../roll20/objects.ts";
import { scheduleTimeout } from "../roll20/sandbox.ts";
import { getToken, getTokenCharacterId } from "../roll20/tokens.ts";
import { isCustomRow, readTurnOrder } from "../roll20/tracker.ts";
import type { RollModifier } from "../rules/dice/dice.ts";
import { withExtraDice } from "../rules/dice/extra-dice.ts";
import { RuleViolationError } from "../rules/violations.ts";
import type { PostedRoll } from "../sheets/rolls/chat-roll.ts";
import { getTrackerState } from "../state/tracker.ts";
import { noop } from "../util/function.ts";

// The sheet's Initiative button sends a roll to chat and a row to the tracker, in either order.
// Only the row says which of five goblins it was for.

const ROW_TIMEOUT_MS = 5000;
const NO_D20_TEXT = "rolled initiative, but the roll shows no d20. Type !hk init.";

interface PendingInitiative {
  roll: PostedRoll;
  /** Has several elements if characters share the name in `roll`. */
  characters: Roll20Object[];
  /** "reading" while the modifier is read from the sheet, and then the roll with that modifier. */
  result?: InitiativeResult | "reading";
  isRejected?: boolean;
}

/** Initiative rolls whose tracker row has not been observed yet. */
const pendingInitiatives = new Set<PendingInitiative>();

/**
 * Reads the initiative modifier, applies it to the d20 of `roll`, and adds the result to the
 * tracker.
 */
function applyInitiativeModifier(
  initialJob: Job,
  roll: PostedRoll,
  entrant: InitiativeEntrant,
  skillOrModifier: InitiativeEntrant["skill"] | RollModifier,
  handleResult: (result: InitiativeResult) => void = noop,
): void {
  const { handle } = entrant;
  const { natural } = roll;
  if (handle.sheet.isUnreadable) return initialJob.warnOfSandbox();
  if (natural === undefined) return reportRollNotCounted(initialJob, roll, handle, NO_D20_TEXT);

  continueJobAfter(
    initialJob,
    Promise.allSettled([readInitiativeModifier(handle, skillOrModifier)]),
    (job, [modifier]) => {
      if (modifier.status === "rejected") {
        if (!(modifier.reason instanceof RuleViolationError)) throw modifier.reason;
        return reportRollNotCounted(
          job,
          roll,
          handle,
          describeViolation(modifier.reason.violation),
        );
      }
      // A roll from the sheet's Initiative button already includes advantage on initiative. A skill
      // check does not.
      const die = { face: natural, source: roll.isMacro ? "chat" : "sheet" } as const;
      const rollOptions =
        roll.kind === "initiative" ? { die } : (roll.d20s ?? { sheetFaces: [natural] });
      // The modifier of a skill check already includes its extra dice.
      const extraDice = roll.kind === "initiative" ? (roll.getExtraDice?.() ?? []) : [];
      const fullModifier = withExtraDice(modifier.value, extraDice);
      const d20Roll = rollD20ForHandle(job, handle, fullModifier, rollOptions);
      const result = { ...entrant, roll: markIfWhispered(roll, handle, d20Roll) };
      handleResult(result);
      const sheetTotal = roll.kind === "initiative" ? roll.total : undefined;
      announceInitiative(job, addInitiativeToTracker(job, [result], sheetTotal));
    },
  );
}

/** Finds the token whose row has the total of `roll`, ignoring the script's own rolls. */
function findRowToken({ characters, roll }: PendingInitiative): Roll20Object | undefined {
  return (readTurnOrder() ?? [])
    .filter((row) => !isCustomRow(row) && isRowFromSheetRoll(row, roll.total))
    .flatMap((row) => getToken(row.id) ?? [])
    .filter((token) => characters.some(({ id }) => id === getTokenCharacterId(token)))
    .pop();
}

/**
 * Restores a hero's first roll for the GM's initiative call, which the sheet has overwritten.
 * Returns `false` if there is no earlier roll.
 */
function restoreFirstRoll(
  job: Job,
  pending: PendingInitiative,
  { handle, token }: InitiativeEntrant,
): boolean {
  applyTrackerSnapshots(job);
  const rows = readTurnOrder() ?? [];
  const row = rows.find(({ id }) => id === token.id);
  if (!row) return false;
  const firstTotal = findEarlierInitiative(row, pending.roll.total);
  if (firstTotal === undefined) return false;
  if (!pending.isRejected) reportRollNotCounted(job, pending.roll, handle, FIRST_ROLL_STANDS_TEXT);
  pending.isRejected = true;
  row.pr = firstTotal;
  writeTracker(job, rows, getTextProperty(token, "_pageid"));
  return true;
}

/** Returns the primary token if `characters` have exactly one handle in total. */
function findUnambiguousToken(characters: Roll20Object[]): Roll20Object | undefined {
  const handles = characters.flatMap((character) => getCharacterHandles(character));
  return handles.length === 1 ? getPrimaryToken(handles[0]!) : undefined;
}

function matchRollToRow(job: Job, pending: PendingInitiative): void {
  const { result } = pending;
  const rowToken = findRowToken(pending);
  if (result === "reading" || (result && !rowToken)) return;
  if (rowToken) pendingInitiatives.delete(pending);
  if (result && rowToken) {
    addInitiativeToTracker(job, [{ ...result, handle: getTokenHandle(rowToken), token: rowToken }]);
    return;
  }

  const token = rowToken ?? findUnambiguousToken(pending.characters);
  if (!token) return;
  const handle = getTokenHandle(token);
  const entrant = { handle, token, skill: getInitiativeSkill(handle) };
  const isCalledHero = !!getTrackerState().initiativeCallId && isHeroHandle(handle);
  if (isCalledHero && restoreFirstRoll(job, pending, entrant)) return;
  pending.result = "reading";
  applyInitiativeModifier(job, pending.roll, entrant, entrant.skill, (initiativeResult) => {
    pending.result = initiativeResult;
    if (findRowToken(pending)) pendingInitiatives.delete(pending);
  });
}

export function handleSheetInitiative(roll: PostedRoll, characters: Roll20Object[]): void {
  const pending = { roll, characters };
  pendingInitiatives.add(pending);
  scheduleTimeout(ROW_TIMEOUT_MS, () => pendingInitiatives.delete(pending));
  enqueueJobWithOwnOutbox((job) => matchRollToRow(job, pending));
}

export function matchSheetInitiative(): void {
  for (const pending of pendingInitiatives)
    enqueueJobWithOwnOutbox(
      (job) => pendingInitiatives.has(pending) && matchRollToRow(job, pending),
    );
}

/**
 * Handles a skill check on the sheet that counts as initiative. Its total includes every modifier
 * except those specific to initiative.
 */
export function handleInitiativeSkillRoll(
  roll: PostedRoll,
  handle: CreatureHandle,
  skill: InitiativeEntrant["skill"],
): void {
  const { natural = 0, total = 0 } = roll;
  const token = getPrimaryToken(handle);
  const maximizedTotal = roll.getMaximizedTotals().roll;
  const modifier = {
    flat: Math.round(total - natural),
    maximizedTotal: maximizedTotal === undefined ? undefined : Math.round(maximizedTotal) - 20,
  };
  if (token)
    enqueueJobWithOwnOutbox((job) =>
      applyInitiativeModifier(job, roll, { handle, token, skill }, modifier),
    );
}
