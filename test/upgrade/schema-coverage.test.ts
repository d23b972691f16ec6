// Parsing drops a key that the schema does not name, so only a fixture can show that a key was
// renamed without a migration. A new key or enum value needs a fixture that holds it.
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { migrateToCurrentFormat } from "../../src/state/migrations/migrate.ts";
import { Backup, StoredState } from "../../src/state/schema.ts";
import { mergeSchemaCoverage, walkFeatures } from "./schema-walker.ts";
import { readBackup, readFixture } from "./snapshots.ts";

/** The script never stores these, since it omits a creature's fields that have their default. */
const UNSTORABLE_PATHS = [
  "state.creatures.*.creature.rule=unmanaged",
  "state.creatures.*.creature.condition(up).kind",
  "state.creatures.*.creature.condition(up).kind=up",
];

/** These settings are numeric ranges, although their schemas list each value. */
const RANGE_VALUE_PATTERN = /\.(save|check)-dc=/;

const snapshots = readdirSync(new URL("../fixtures", import.meta.url))
  .filter((name) => /^format-.*\.json$/.test(name))
  .flatMap(readFixture);

test("the fixtures hold every key and enum value of the state and the backup", () => {
  const states = snapshots.map(({ state }) => migrateToCurrentFormat(state.HardKnocks, "state"));
  const backups = snapshots.map(({ objects }) =>
    migrateToCurrentFormat(readBackup(objects), "backup"),
  );
  const features = mergeSchemaCoverage([
    ...walkFeatures(StoredState, states, "state"),
    ...walkFeatures(Backup, backups, "backup"),
  ]);
  const uncoveredPaths = features
    .filter(({ path, isCovered }) => !isCovered && !RANGE_VALUE_PATTERN.test(path))
    .map(({ path }) => path);
  expect(uncoveredPaths.toSorted()).toEqual(UNSTORABLE_PATHS.toSorted());
});
