import type { Creature } from "../../rules/creature.ts";
import { hasOnlySecretChanges } from "../../rules/display/secrets.ts";
import {
  type CreatureRecord,
  getUndoneAction,
  undoLatestGroup,
} from "../../rules/history/history.ts";
import type { RuleEvent, UndoneAction } from "../../rules/rule-event.ts";
import { getSettings } from "../../state/settings.ts";
import { getLast } from "../../util/array.ts";
import { isJsonEqual } from "../../util/json.ts";
import { isRestPublic } from "./audience.ts";
import type { LoadedCreature } from "./loaded-creature.ts";

/** Returns the visibility of reverting to `previous`. Undefined means the default audience. */
function getUndoVisibility(
  loaded: LoadedCreature,
  previous: Creature,
  { action }: UndoneAction,
): RuleEvent["visibility"] {
  const { creature, history } = loaded;
  if (action.type === "rest" && !isRestPublic(loaded, previous)) return "private";
  // A failed Medicine check changes nothing, and may have been rolled by a hidden creature.
  const wasWhispered = getLast(history)?.entries.some(
    (entry) => entry.action.type === "medicine" && entry.action.roll.whispered,
  );
  if (wasWhispered && isJsonEqual(previous, creature)) return "gm";
  return hasOnlySecretChanges(previous, creature, getSettings()) ? "private" : undefined;
}

/** Reverts `loaded` to the record `previous`. Without a `subject`, it emits no rule event. */
export function revertToRecord(
  loaded: LoadedCreature,
  previous: CreatureRecord,
  subject?: UndoneAction,
): void {
  if (!subject) return loaded.update(previous, []);
  const { creature } = loaded;
  const event: RuleEvent = {
    type: "undone",
    subject,
    revertsLastStand: creature.hadLastStand && !previous.creature.hadLastStand,
    changedShield: !isJsonEqual(previous.creature.shield, creature.shield),
    visibility: getUndoVisibility(loaded, previous.creature, subject),
  };
  loaded.update(previous, [event]);
}

export function revertLatestUndoGroup(loaded: LoadedCreature): void {
  const previous = undoLatestGroup(loaded, loaded.environment);
  revertToRecord(loaded, previous, getUndoneAction(getLast(loaded.history)!));
}
