import { getLast } from "../../util/array.ts";
import type { JsonObject } from "../../util/json.ts";
import { toNumber } from "../../util/number.ts";
import { transformPaths } from "./transforms.ts";

/** Converts format 3's flags `running` and `paused` to format 4's `phase`. */
function getPhaseFromFlags({ running, paused }: JsonObject): string {
  if (paused) return "over";
  return running ? "running" : "rolling";
}

const toArray = (data: unknown): unknown[] => (Array.isArray(data) ? data : []);

const migratePreviousTracker = (flags: JsonObject): JsonObject => ({
  count: flags.count,
  phase: getPhaseFromFlags(flags),
});

/** `leftOver` holds each row of a closed tracker, or of an earlier combat, as "KEY TOTAL". */
function migrateTracker(tracker: JsonObject): JsonObject {
  const { order, totals, count, paused } = tracker;
  const leftOver = toArray(tracker.leftOver).map(String);
  if (toArray(order).length || !Array.isArray(order)) {
    const rolled = toArray(order)
      .filter(
        (key, index) => !leftOver.includes(`${String(key)} ${String(toArray(totals)[index])}`),
      )
      .map((key) => [key, tracker.running || paused ? 0 : Number(count) + 1]);
    const ended = paused && {
      phase: getPhaseFromFlags({ running: tracker.running }),
      by: tracker.pausedBy ?? 0,
    };
    return {
      ...tracker,
      ended,
      phase: getPhaseFromFlags(tracker),
      rolled: Object.fromEntries(rolled),
    };
  }
  return {
    ...tracker,
    phase: "none",
    order: leftOver.map((rowText) => rowText.replace(/ \S*$/, "")),
    totals: leftOver.map((rowText) => toNumber(getLast(rowText.split(" "))) ?? null),
    rolled: {},
  };
}

export const migrateToFormat4 = (data: JsonObject): JsonObject =>
  transformPaths(data, {
    tracker: migrateTracker,
    "tracker.turns.*.[].before": migratePreviousTracker,
  });
