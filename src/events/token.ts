import { formatTargetFlag } from "../cards/view-models.ts";
import { syncDeletedRows } from "../engine/combat/tracker-sync.ts";
import { pollTrackerBriefly } from "../engine/combat/tracker-watcher.ts";
import { getDisplayName, isHeroHandle } from "../engine/creatures/audience.ts";
import { evictCreature, evictInactiveTokens } from "../engine/creatures/eviction.ts";
import { type CreatureHandle, getHpBar, getTokenHandle } from "../engine/creatures/handles.ts";
import type { Job } from "../engine/jobs/job.ts";
import { enqueueCreatureRefresh, enqueueJob } from "../engine/jobs/queue.ts";
import { requestGmDecision } from "../engine/messages/gm-requests.ts";
import { claimPastedMarkers, getShieldBar } from "../engine/output/write-creature.ts";
import { getTextProperty, type ObjectProperties, type Roll20Object } from "../roll20/objects.ts";
import { addEventHandler } from "../roll20/sandbox.ts";
import {
  BAR_NUMBERS,
  getCharacterTokens,
  getToken,
  getTokenMarkers,
  indexToken,
  isTokenInitializing,
  readBar,
  runAfterTokenInitializes,
  unindexToken,
} from "../roll20/tokens.ts";
import { includesMarker } from "../rules/display/markers.ts";
import { isApparentlyDying } from "../rules/display/secrets.ts";
import { PAIRED_CHANGE_WINDOW_MS } from "../sheets/edit-queue.ts";
import { getBarLink, invalidateBarLinks } from "../sheets/links.ts";
import { evictSheetOrBar } from "../sheets/registry.ts";
import {
  deleteCreatureRecord,
  getCreatureRecord,
  getLastChangeId,
  hasCreatureRecord,
} from "../state/creatures.ts";
import { getSettings, getUnlinkedHpBar } from "../state/settings.ts";
import { getTrackerState } from "../state/tracker.ts";
import { getTokenDisplay } from "../state/write-records.ts";
import { isJsonEqual } from "../util/json.ts";

/** Resolves which creature `token` represents again, and refreshes its display. */
function reloadToken(token: Roll20Object): void {
  indexToken(token);
  invalidateBarLinks(token.id);
  const handle = getTokenHandle(token);
  handle.hitPoints.addToken(token);
  if (handle.usesSheetHp) {
    deleteCreatureRecord(token.id);
    evictSheetOrBar(token.id);
  }
  if (handle.usesSheetHp || !isTokenInitializing(token)) enqueueCreatureRefresh(handle);
}

function handleTokenAdded(token: Roll20Object): void {
  indexToken(token);
  runAfterTokenInitializes(token, () => {
    indexToken(token);
    const handle = getTokenHandle(token);
    if (handle.character && isHeroHandle(handle))
      claimPastedMarkers(token, getCharacterTokens(handle.character.id));
    reloadToken(token);
  });
}

function handleTokenDestroyed({ id }: Roll20Object): void {
  unindexToken(id);
  invalidateBarLinks(id);
  // The eviction is queued, because a running job would store the token's record again.
  enqueueJob(() => getToken(id) ?? evictCreature(id));
  if (!getTrackerState().rowKeys.includes(id)) return;
  enqueueJob(syncDeletedRows);
  // A turn script may advance past the deleted row without raising an event.
  pollTrackerBriefly();
}

const hasPropertyChanged = (token: Roll20Object, prev: ObjectProperties, key: string): boolean =>
  key in prev && prev[key] !== token.get(key);

/** A changed link is neither damage nor healing. */
function handleTokenRelinked(token: Roll20Object, prev: ObjectProperties): void {
  const hasCharacterChanged = (prev.represents ?? "") !== getTextProperty(token, "represents");
  if (hasCharacterChanged) deleteCreatureRecord(token.id);
  if (hasCharacterChanged || hasPropertyChanged(token, prev, `bar${getSettings()["hp-bar"]}_link`))
    evictSheetOrBar(token.id);
  reloadToken(token);
}

function handleShieldBarChange(token: Roll20Object, bar: number): void {
  const barValue = readBar(token, bar);
  if (barValue === undefined || getTokenDisplay(token.id)?.shieldBar !== bar) return;
  enqueueJob((job) => {
    const loaded = job.loadCreature(getTokenHandle(token));
    const { shield } = loaded?.creature ?? {};
    const value = Math.max(0, Math.min(barValue, shield?.maxHp ?? 0));
    if (shield && value !== shield.hp)
      loaded?.applyAction({ type: "set", field: "shield-hp", value });
  });
}

function dispatchBarChange(token: Roll20Object, prev: ObjectProperties, bar: number): void {
  if (bar === getShieldBar(token)) return handleShieldBarChange(token, bar);
  const link = getBarLink(token, bar);
  if (link !== "hp" && link !== "temp" && bar !== getUnlinkedHpBar()) return;
  const handle = getTokenHandle(token);
  const isHpBar = link === "temp" ? handle.usesSheetHp : bar === getHpBar(token, handle.sheet);
  const previousValue = prev[`bar${bar}_value`];
  // A new token's initial value is not an edit.
  const isInitialValue =
    !handle.usesSheetHp &&
    previousValue === "" &&
    isTokenInitializing(token) &&
    !hasCreatureRecord(handle.id);
  if (isHpBar && !isInitialValue) handle.hitPoints.handleBarChange(token, bar, previousValue);
}

function handleBarValueChange(token: Roll20Object, prev: ObjectProperties, bar: number): void {
  const isRelinked =
    hasPropertyChanged(token, prev, "represents") ||
    hasPropertyChanged(token, prev, `bar${bar}_link`);
  if (isRelinked) handleTokenRelinked(token, prev);
  else dispatchBarChange(token, prev, bar);
}

function handleBarMaxChange(token: Roll20Object, bar: number): void {
  if (isTokenInitializing(token)) return;
  const { sheet, hitPoints } = getTokenHandle(token);
  if (bar === getHpBar(token, sheet)) hitPoints.handleMaxHpChange(token, bar);
}

function requestDeathConfirmation(job: Job, handle: CreatureHandle): void {
  const text = `${getDisplayName(handle)} was crossed out by hand, and is still dying.`;
  if (isApparentlyDying(getCreatureRecord(handle.id).creature))
    requestGmDecision(job.outbox, {
      text,
      command: `!deathsave kill ${formatTargetFlag(handle)}`,
      label: "Is dead",
      causeId: getLastChangeId("lastChangeId", [handle.id]),
    });
}

function handleMarkersChange(token: Roll20Object, prev: ObjectProperties): void {
  if (typeof prev.statusmarkers !== "string") return;
  const previousMarkers = prev.statusmarkers.split(",");
  const currentMarkers = getTokenMarkers(token);
  const settings = getSettings();
  const wasProne = includesMarker("prone", previousMarkers, settings);
  const isProne = includesMarker("prone", currentMarkers, settings);
  const wasDead = includesMarker("dead", previousMarkers, settings);
  const isDead = includesMarker("dead", currentMarkers, settings);
  if (isDead && !wasDead) enqueueJob((job) => requestDeathConfirmation(job, getTokenHandle(token)));
  if (!wasProne || isProne) return;
  const handle = getTokenHandle(token);
  if (getCreatureRecord(handle.id).creature.prone)
    enqueueJob((job) => job.loadCreature(handle)?.applyAction({ type: "stand-up" }));
}

/** Handles another script's write, which is reported once for all properties of `token`. */
export function handleTokenWrite(token: Roll20Object, prev: ObjectProperties = {}): void {
  const linkKeys = ["represents", ...BAR_NUMBERS.map((bar) => `bar${bar}_link`)];
  if (linkKeys.some((key) => hasPropertyChanged(token, prev, key)))
    return handleTokenRelinked(token, prev);
  for (const bar of BAR_NUMBERS) {
    // A linked bar can lag behind its attribute, so it is checked even if it seems unchanged.
    if (getBarLink(token, bar) !== "none" || hasPropertyChanged(token, prev, `bar${bar}_value`))
      dispatchBarChange(token, prev, bar);
    if (hasPropertyChanged(token, prev, `bar${bar}_max`)) handleBarMaxChange(token, bar);
  }
  handleMarkersChange(token, prev);
}

/** SmartAoE clamps a bar to 0, so its damage at 0 HP or less changes nothing, or raises the bar. */
export function handleClampedTokenWrite(token: Roll20Object, prev: ObjectProperties = {}): void {
  handleTokenWrite(token, prev);
  const { sheet, hitPoints } = getTokenHandle(token);
  const bar = getHpBar(token, sheet);
  // SmartAoE also reports a token that it has only moved or marked.
  const isAreaDamage =
    hasPropertyChanged(token, prev, `bar${bar}_value`) || isJsonEqual(token, prev);
  // A sheet with `stopsAtZero` delays its own edit for this damage, and both edits must be drained
  // together.
  const delayMs = hitPoints.stopsAtZero ? PAIRED_CHANGE_WINDOW_MS : 0;
  if (bar && isAreaDamage && readBar(token, bar) === 0)
    hitPoints.editQueue.add({ type: "clamped-write" }, delayMs);
}

export function bindTokenEvents(): void {
  addEventHandler("change:campaign:playerpageid", () => enqueueJob(evictInactiveTokens));
  addEventHandler("add:graphic", handleTokenAdded);
  addEventHandler("destroy:graphic", handleTokenDestroyed);
  addEventHandler("change:graphic:represents", handleTokenRelinked);
  addEventHandler("change:graphic:statusmarkers", handleMarkersChange);
  for (const bar of BAR_NUMBERS) {
    addEventHandler(`change:graphic:bar${bar}_link`, handleTokenRelinked);
    addEventHandler(
      `change:graphic:bar${bar}_value`,
      (token: Roll20Object, prev: ObjectProperties) => handleBarValueChange(token, prev, bar),
    );
    addEventHandler(`change:graphic:bar${bar}_max`, (token: Roll20Object) =>
      handleBarMaxChange(token, bar),
    );
  }
}
