import { renderInitiativeLine } from "../../cards/notices.ts";
import { type Audience, GM_AUDIENCE } from "../../roll20/chat.ts";
import { getTextProperty, type Roll20Object } from "../../roll20/objects.ts";
import { rollDie } from "../../roll20/sandbox.ts";
import { isTokenHidden } from "../../roll20/tokens.ts";
import {
  isCustomRow,
  isScriptRow,
  readTurnOrder,
  type TurnOrderRow,
} from "../../roll20/tracker.ts";
import { DEFAULT_CREATURE, isHero } from "../../rules/creature.ts";
import {
  type D20Roll,
  getRollTotal,
  type RollModifier,
  type RollOptions,
} from "../../rules/dice/dice.ts";
import type { InitiativeRank } from "../../rules/initiative/initiative.ts";
import type { Skill } from "../../rules/initiative/skills.ts";
import { rollD20ForCreature } from "../../rules/last-stand/last-stand.ts";
import { getCreatureRecord } from "../../state/creatures.ts";
import { allocateId } from "../../state/ids.ts";
import {
  getTrackerState,
  isCombatActive,
  recordInitiativeRolls,
  setInitiativeRanks,
} from "../../state/tracker.ts";
import { isJsonEqual } from "../../util/json.ts";
import { toNumber } from "../../util/number.ts";
import {
  getDefaultAudience,
  getDisplayName,
  getPrivateAudience,
  isHeroHandle,
} from "../creatures/audience.ts";
import type { CreatureHandle } from "../creatures/handles.ts";
import type { Job } from "../jobs/job.ts";
import { beginCombat } from "./phases.ts";
import { getTrackerHandles, getVisibleRows } from "./rows.ts";
import { appendRow, insertRow, sortRows } from "./script-rows.ts";
import { recentlyReplacedTotals } from "./tracker-sync.ts";
import { applyTrackerSnapshots, writeTracker } from "./tracker-watcher.ts";

/** `handle` may be no creature: a token with no HP can still have a row. */
export interface InitiativeEntrant {
  handle: CreatureHandle;
  token: Roll20Object;
  skill: Skill;
}

export interface InitiativeResult extends InitiativeEntrant {
  /** With `--group`, monsters of one kind share one object. `announceInitiative` uses `===`. */
  roll: D20Roll;
  /** The total that the creature had already rolled in this combat. */
  replacedTotal?: number;
}

/** The tolerance for comparing totals, which may have a decimal tiebreaker. */
const TOTAL_EPSILON = 1e-6;

export const getInitiativeSkill = ({ id }: CreatureHandle): Skill =>
  getCreatureRecord(id).creature.allowedSkill ?? "perception";

/** Returns the modifier of `skill`, combined with the bonuses that apply to any initiative roll. */
export async function readInitiativeModifier(
  { sheet }: CreatureHandle,
  skill: Skill | RollModifier,
): Promise<RollModifier> {
  const [check, initiative] = await Promise.all([
    typeof skill === "string" ? sheet.bonuses.readSkillModifier(skill) : skill,
    sheet.bonuses.readInitiativeModifier(),
  ]);
  const highest =
    check.maximizedTotal === undefined ? undefined : check.maximizedTotal + initiative.flat;
  return { ...check, ...initiative, flat: check.flat + initiative.flat, maximizedTotal: highest };
}

/** Loads the creature first, since a queued edit may begin a Last Stand, which forces a 20. */
export function rollD20ForHandle(
  job: Job,
  handle: CreatureHandle,
  modifier: RollModifier,
  options: RollOptions,
): D20Roll {
  const creature = job.loadCreature(handle)?.creature ?? DEFAULT_CREATURE;
  return rollD20ForCreature(creature, rollDie, modifier, options);
}

/** Several `results` that include every hero on the tracker mean a new combat, not new arrivals. */
function isForWholeParty(results: InitiativeResult[]): boolean {
  const rolledIds = new Set(results.map(({ handle }) => handle.id));
  const heroes = getTrackerHandles().filter(isHeroHandle);
  return results.length > 1 && heroes.length > 0 && heroes.every(({ id }) => rolledIds.has(id));
}

/** Whether the row's total equals `sheetTotal`, and is not the total that the script wrote. */
export function isRowFromSheetRoll({ id, pr }: TurnOrderRow, sheetTotal = NaN): boolean {
  const rowTotal = toNumber(pr) ?? NaN;
  return (
    Math.abs(rowTotal - sheetTotal) < TOTAL_EPSILON &&
    getTrackerState().ranks[id]?.total !== rowTotal
  );
}

/** Returns the earlier total of `row` in this combat, even if `sheetTotal` has overwritten it. */
export function findEarlierInitiative(
  row: TurnOrderRow,
  sheetTotal: number | undefined,
): number | undefined {
  if (!(row.id in getTrackerState().initiativeRollIds)) return undefined;
  return isRowFromSheetRoll(row, sheetTotal)
    ? (recentlyReplacedTotals.get(row.id) ?? undefined)
    : toNumber(row.pr);
}

/** Returns a copy of the stored ranks, without those of tokens that no longer have a row. */
function copyCurrentRanks(): Record<string, InitiativeRank> {
  const { ranks, rowKeys } = getTrackerState();
  return Object.fromEntries(Object.entries(ranks).filter(([id]) => rowKeys.includes(id)));
}

function getRowRank(
  row: TurnOrderRow,
  ranks: Record<string, InitiativeRank>,
): InitiativeRank | undefined {
  const total = toNumber(row.pr);
  if (total === undefined || row.formula || isScriptRow(row)) return undefined;
  return ranks[row.id]?.total === total ? ranks[row.id] : { total, bonus: 0, hero: false };
}

/** Sorts the tracker by initiative. No turn passes. */
export function sortTracker(job: Job): void {
  const rows = getVisibleRows(readTurnOrder() ?? []);
  const sortedRows = sortRows(rows, (row) => getRowRank(row, getTrackerState().ranks));
  if (!isJsonEqual(sortedRows, rows)) writeTracker(job, sortedRows);
}

function createRank(job: Job, { handle, roll }: InitiativeResult): InitiativeRank {
  const loaded = job.loadCreature(handle);
  const total = getRollTotal(roll);
  return { total, bonus: total - roll.natural, hero: !!loaded && isHero(loaded.creature) };
}

const createRow = (
  { token, roll }: InitiativeResult,
  previousRow?: TurnOrderRow,
): TurnOrderRow => ({
  custom: "",
  ...previousRow,
  id: token.id,
  pr: getRollTotal(roll),
  _pageid: getTextProperty(token, "_pageid"),
});

/** Adds `results` to the tracker in one write. Returns them with `replacedTotal` set. */
export function addInitiativeToTracker(
  job: Job,
  results: InitiativeResult[],
  sheetTotal?: number,
): InitiativeResult[] {
  applyTrackerSnapshots(job);
  const turnOrder = readTurnOrder();
  if (!turnOrder || !results.length) return results;
  let rows = getVisibleRows(turnOrder);
  const { phase } = getTrackerState();
  if (!isCombatActive() || (phase === "running" && isForWholeParty(results))) beginCombat(job);
  const isRunning = getTrackerState().phase === "running";
  const ranks = copyCurrentRanks();
  const getRank = (row: TurnOrderRow): InitiativeRank | undefined => getRowRank(row, ranks);

  const addedResults: InitiativeResult[] = [];
  for (const result of results) {
    const { handle, token } = result;
    const previousRow = rows.find(
      (row) => !isCustomRow(row) && handle.tokens.some(({ id }) => id === row.id),
    );
    const replacedTotal = previousRow && findEarlierInitiative(previousRow, sheetTotal);
    addedResults.push({ ...result, replacedTotal });
    const newRow = createRow(result, previousRow);
    ranks[token.id] = createRank(job, result);
    const update = { newRow, previousRow };
    rows = isRunning ? insertRow(rows, update, getRank) : appendRow(rows, update);
  }
  recordInitiativeRolls(results.map(({ token }) => token.id));
  setInitiativeRanks(ranks);
  writeTracker(
    job,
    isRunning ? rows : sortRows(rows, getRank),
    getTextProperty(results[0]!.token, "_pageid"),
  );
  return addedResults;
}

function getResultAudience(job: Job, { handle, token, roll }: InitiativeResult): Audience[] {
  const loaded = job.loadCreature(handle);
  if (isTokenHidden(token)) return [GM_AUDIENCE];
  return loaded && !roll.whispered ? getDefaultAudience(loaded) : getPrivateAudience(handle);
}

export function announceInitiative(job: Job, results: InitiativeResult[]): void {
  const undoGroupId = allocateId();
  const sortedResults = [...results].sort((a, b) => getRollTotal(b.roll) - getRollTotal(a.roll));
  const audienceByResult = new Map(
    sortedResults.map((result) => [result, getResultAudience(job, result)]),
  );
  for (const [result, audience] of audienceByResult) {
    const { handle, skill, roll, replacedTotal } = result;
    const loaded = job.loadCreature(handle);
    // Grouping by `audience` keeps a hidden token out of the count that players read.
    const group = results.filter(
      (member) => member.roll === roll && isJsonEqual(audienceByResult.get(member), audience),
    );
    const name = getDisplayName(handle) + (group.length > 1 ? ` \u00d7${group.length}` : "");
    const allowedSkill = loaded?.creature.allowedSkill;
    const line = renderInitiativeLine(name, skill, roll, replacedTotal, allowedSkill);
    if (group[0] === result) job.outbox.addLine(audience, "Initiative", line, handle.id);
    if (!handle.character)
      job.outbox.addLine([GM_AUDIENCE], "No sheet, so rolled at +0", getDisplayName(handle));
    if (allowedSkill) loaded.applyAction({ type: "allow", skill: null }, undoGroupId);
  }
}
