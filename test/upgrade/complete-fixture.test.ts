import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { migrateToCurrentFormat } from "../../src/state/migrations/migrate.ts";
import { Backup, StoredState } from "../../src/state/schema.ts";
import { getStatuses, readBackup, readFixture, startGame } from "./snapshots.ts";

/** Lists the scalars in `data`, and the empty collections, as `[path, value]`. */
function listLeaves(data, path = "") {
  const entries = typeof data === "object" && data !== null ? Object.entries(data) : [];
  if (!entries.length) return [[path, data]];
  return entries.flatMap(([key, value]) => listLeaves(value, `${path}/${key}`));
}

/** Lists the scalars in `data` as JSON, except for its `version`. */
const listScalars = ({ version: _version, ...data }) =>
  listLeaves(data)
    .filter(([, value]) => value === null || typeof value !== "object")
    .map(([, value]) => JSON.stringify(value));

function subtractMultiset(minuend, subtrahend) {
  const remaining = Map.groupBy(subtrahend, (value) => value);
  return minuend.filter((value) => remaining.get(value)?.pop() === undefined);
}

const isJsonString = (json) => json.startsWith('"');

const SNAPSHOTS = ["format-5-complete.json", "format-6-additions.json"].flatMap(readFixture);

describe.each(SNAPSHOTS)("$name", (snapshot) => {
  describe.each([
    ["state", StoredState, snapshot.state.HardKnocks],
    ["backup", Backup, readBackup(snapshot.objects)],
  ])("the %s", (kind, schema, original) => {
    const migrateOriginal = () => migrateToCurrentFormat(structuredClone(original), kind);

    test("loses no value in migration, whatever its key", () => {
      const before = listScalars(original);
      const after = listScalars(migrateOriginal());
      const removed = subtractMultiset(before, after);
      const added = subtractMultiset(after, before);
      // A migration may replace one string by another, as when it renames an enum value.
      expect(removed.filter((json) => !isJsonString(json))).toEqual([]);
      expect(removed.length, `removed: ${removed}; added: ${added}`).toBeLessThanOrEqual(
        added.filter(isJsonString).length,
      );
    });

    test("is valid after migration, and loses no value in parsing", () => {
      const migrated = migrateOriginal();
      const parsed = v.parse(schema, migrated);
      const formatLeaves = (data) => listLeaves(data).map((leaf) => JSON.stringify(leaf));
      expect(subtractMultiset(formatLeaves(migrated), formatLeaves(parsed))).toEqual([]);
    });
  });

  test("the script starts from the state, with the statuses that its release gave", async () => {
    const game = await startGame(snapshot);
    // One snapshot has an entry that 1.4.0 quarantined.
    const { keptAside, quarantined = keptAside } = snapshot.state.HardKnocks;
    expect(game.state.HardKnocks.quarantined).toHaveLength(quarantined.length);
    expect(await getStatuses(game)).toEqual(snapshot.statuses);
  });

  test("the script starts from the backup alone, with the statuses that its release gave", async () => {
    const game = await startGame(snapshot, { state: {} });
    expect(game.state.HardKnocks.quarantined).toEqual([]);
    expect(game.state.HardKnocks.settings).toMatchObject(readBackup(snapshot.objects).settings);
    expect(await getStatuses(game)).toEqual({
      ...snapshot.statuses,
      ...snapshot.statusChangesFromBackup,
    });
  });
});
