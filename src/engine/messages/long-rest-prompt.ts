import { renderLongRestPrompt } from "../../cards/prompts.ts";
import { scheduleTimeout } from "../../roll20/sandbox.ts";
import {
  hasFirstReachedFullHp,
  isAtFullHpWithCarriedFailures,
} from "../../rules/time/missed-rest.ts";
import { getCreatureRecord } from "../../state/creatures.ts";
import { getSettings } from "../../state/settings.ts";
import { isCombatActive } from "../../state/tracker.ts";
import { getPromptAudience } from "../creatures/audience.ts";
import type { LoadedCreature } from "../creatures/loaded-creature.ts";
import { Outbox } from "./outbox.ts";

/** A tool that takes a long rest writes the Hit Dice within this time after the HP. */
const HIT_DICE_WRITE_DELAY_MS = 1500;

/** Call when a job commits `loaded`. Asks the player whether healing to full HP was a long rest. */
export function scheduleLongRestPrompt(loaded: LoadedCreature): void {
  const mayHaveRested = (): boolean =>
    !isCombatActive() &&
    isAtFullHpWithCarriedFailures(getCreatureRecord(loaded.id).creature, getSettings());
  if (!mayHaveRested() || !hasFirstReachedFullHp(loaded.historyWindow, loaded.initial.latestId))
    return;
  scheduleTimeout(HIT_DICE_WRITE_DELAY_MS, () => {
    if (!mayHaveRested()) return;
    const outbox = new Outbox();
    outbox.addPanel(getPromptAudience(loaded.handle), renderLongRestPrompt(loaded));
    outbox.flush();
  });
}
