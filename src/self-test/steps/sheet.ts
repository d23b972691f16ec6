// The guided steps on the hero's sheet.
import { isJsonEqual } from "../../util/json.ts";
import { type ExpectedState, getDyingState, getUpState, verifyState } from "../assertions.ts";
import type { LoggedEvent } from "../event-log.ts";
import type { SheetD20 } from "../hero/sheet.ts";
import { findMismatches, type Mismatch, StepSkippedError } from "../results.ts";
import type { Session } from "../session.ts";
import { knockDown } from "./actions.ts";
import type { Step } from "./step.ts";
import { replaceTurnOrder } from "./tracker.ts";

/** The default `save-dc`, by which the 2024 sheet ticks its own box. */
export const DEATH_SAVE_DC = 10;

type SheetRoll = Record<keyof SheetD20, number> & { event: LoggedEvent<"roll"> };

/** Throws if no roll arrives, or if its d20 and total cannot be read. */
async function promptForRoll(session: Session, instruction: string): Promise<SheetRoll> {
  const { log, sheet } = session;
  await session.promptGm({ instruction }, () => log.filter("roll").length > 0);
  const [event] = log.filter("roll");
  if (!event) throw new Error("Expected a roll from the sheet, but none arrived in chat.");
  const { natural, total } = sheet.parseD20(event.message);
  if (natural === undefined || total === undefined)
    throw new Error("Expected a d20 and a total in the roll's message, but found no such values.");
  if (sheet.year === 2014)
    session.recordQuirk("rollsCarryCharacterId", !!event.message.rolledByCharacterId);
  return { natural, total, event };
}

function getStateAfterDeathSave(session: Session, { natural, total }: SheetRoll): ExpectedState {
  if (natural === 20) return getUpState(session, 1, { carried: 1, markers: { prone: true } });
  if (natural === 1) return getDyingState(session, { successes: 0, failures: 2 });
  const successes = Number(total >= DEATH_SAVE_DC);
  return getDyingState(session, { successes, failures: 1 - successes });
}

function recordDeathSaveQuirks(session: Session, rollEvent: LoggedEvent<"roll">): void {
  const { log } = session;
  const tickEvent = log
    .filter("attribute")
    .find(({ sheet: { boxes } }) => boxes.successes + boxes.failures > 0);
  if (tickEvent) session.recordQuirk("tickBeforeRoll", log.isBefore(tickEvent, rollEvent));
  const { content, action } = rollEvent.message;
  const isTitled = /header__title[^>]*>[^<]*death/i.test(content);
  if (isTitled || action?.action === "death_save")
    session.recordQuirk("deathSaveKnownByAction", !isTitled);
}

export const DEATH_SAVE_STEP: Step = {
  id: "death-save",
  title: "The sheet's death save",
  async run(session) {
    await knockDown(session);
    const instruction = `Open ${session.hero.name}'s sheet, and roll one death save there.`;
    const roll = await promptForRoll(session, instruction);
    const mismatches = await verifyState(session, getStateAfterDeathSave(session, roll));
    if (session.sheet.year === 2024) recordDeathSaveQuirks(session, roll.event);
    return mismatches;
  },
};

export const BOX_STEP: Step = {
  id: "box",
  title: "A death save box",
  async run(session) {
    const { log, hero, sheet } = session;
    await knockDown(session);
    await session.waitForIdle();
    const { successes, failures, carried } = await session.getStatus();
    // A natural 20 in the previous step has left a carried failure, and Prone.
    const markers = { prone: carried > 0 };
    const { boxes } = sheet.readCombatValues();
    await session.promptGm(
      { instruction: `On ${hero.name}'s sheet, tick the first empty death save success box.` },
      () => log.filter("attribute").some((event) => !isJsonEqual(event.sheet.boxes, boxes)),
    );
    const expectedBoxes = { successes: successes + 1, failures };
    return verifyState(session, getDyingState(session, expectedBoxes, markers));
  },
};

async function runInitiativeStep(session: Session): Promise<Mismatch[]> {
  const { log, hero, sheet } = session;
  await replaceTurnOrder(session, []);
  const instruction = `Select ${hero.name}'s token, and click Initiative on the sheet.`;
  const { natural, event } = await promptForRoll(session, instruction);
  const initiative = natural + (await sheet.readInitiativeBonus());
  const mismatches = await verifyState(session, { initiative });
  const rowEvent = log.filter("tracker").find(({ turnorder }) => turnorder.includes(hero.tokenId));
  if (rowEvent) session.recordQuirk("rowBeforeRoll", log.isBefore(rowEvent, event));
  // If the hero's two bonuses are equal, only the card shows that HardKnocks has counted the roll.
  const hasCard = log.filter("card").some((cardEvent) => log.isBefore(event, cardEvent));
  return [...mismatches, ...findMismatches({ hasCard: true }, { hasCard })];
}

export const INITIATIVE_STEP: Step = {
  id: "initiative",
  title: "The sheet's Initiative",
  run: runInitiativeStep,
};

export const DAMAGE_BOX_STEP: Step = {
  id: "damage-box",
  title: "The sheet's Damage box",
  sheetYear: 2024,
  async run(session) {
    const { hero, sheet, maxHp } = session;
    await session.promptGm(
      { instruction: `Take ${maxHp} damage with the Damage box on ${hero.name}'s sheet.` },
      () => sheet.readCombatValues().hp !== maxHp,
    );
    return verifyState(session, getDyingState(session));
  },
};

export const REST_STEP: Step = {
  id: "rest",
  title: "A short rest on the sheet",
  async run(session) {
    const { hero, sheet } = session;
    const { remaining } = await sheet.readHitDice();
    if (!remaining) throw new StepSkippedError(`${hero.name} has no Hit Die to spend.`);
    // A Hit Die that is spent in combat is a request to the GM, and not a rest.
    await replaceTurnOrder(session, []);
    await session.sendCommand("!hk set hp 1");
    await session.sendCommand("!hk set carried 1");
    const setupMismatches = await verifyState(session, { carried: 1 });
    if (setupMismatches.length) return setupMismatches;
    const resources = sheet.readResources();
    const instruction =
      sheet.year === 2024
        ? `On ${hero.name}'s sheet, take a short rest and spend one Hit Die.`
        : `On ${hero.name}'s sheet, lower Hit Dice from ${remaining} to ${remaining - 1}.`;
    let checkedEventTimeMs = 0;
    await session.promptGm({ instruction }, () => {
      // Reading the resources scans the whole sheet, so it is done only after an event.
      const hasNewEvent = session.log.lastEventTimeMs >= checkedEventTimeMs;
      checkedEventTimeMs = Date.now();
      return hasNewEvent && Object.keys(sheet.findChangedResources(resources)).length > 0;
    });
    const boxes = { successes: 0, failures: 0 };
    return verifyState(session, { carried: 0, boxes, markers: {} });
  },
};
