// The automatic steps, which apply the rules through HardKnocks' commands.
import { toNumber } from "../../util/number.ts";
import {
  type ExpectedState,
  getDyingState,
  getHpState,
  getUpState,
  verifyState,
} from "../assertions.ts";
import { announceWrites } from "../hardknocks.ts";
import { getTestShield } from "../restore/checkpoint.ts";
import type { Session } from "../session.ts";
import { BLOCKED_DAMAGE, blockHit, knockDown } from "./actions.ts";
import type { Scenario } from "./step.ts";

const HIT_DAMAGE = 1;
const TEMP_HP = 3;
const HEALING = 2;
const BROKEN_SHIELD = { "shield-broken": true };

export const DEATH_SAVES_SCENARIO: Scenario = {
  deathRule: "additional",
  steps: [
    {
      title: "A hit",
      async run(session) {
        await session.sendCommand(`!hk damage ${HIT_DAMAGE}`);
        return verifyState(session, getUpState(session, session.maxHp - HIT_DAMAGE));
      },
    },
    {
      title: "A hit through temporary HP",
      async run(session) {
        const { hp } = await session.getStatus();
        session.sheet.writeTempHp(TEMP_HP);
        await announceWrites();
        await session.waitForIdle();
        await session.sendCommand(`!hk damage ${TEMP_HP + HIT_DAMAGE}`);
        return verifyState(session, { ...getUpState(session, hp - HIT_DAMAGE), tempHp: 0 });
      },
    },
    {
      title: "A shield block",
      async run(session) {
        const { hp } = await session.getStatus();
        const shield = getTestShield(session);
        await blockHit(session);
        return verifyState(session, {
          ...getUpState(session, hp - BLOCKED_DAMAGE, { markers: BROKEN_SHIELD }),
          shield: { ...shield, hp: shield.hp - BLOCKED_DAMAGE },
        });
      },
    },
    {
      title: "A knock-down",
      async run(session) {
        await knockDown(session);
        return verifyState(session, getDyingState(session, undefined, BROKEN_SHIELD));
      },
    },
    {
      title: "Healing",
      async run(session) {
        await session.sendCommand(`!hk heal ${HEALING}`);
        const markers = { ...BROKEN_SHIELD, prone: true };
        return verifyState(session, getUpState(session, HEALING, { carried: 1, markers }));
      },
    },
  ],
};

const DOWNED_HP = -2;
const LAST_STAND_DC = 30;
const LAST_STAND_TURN_COUNT = 2;
const NO_SAVES_STATE: ExpectedState = { saves: 0, boxes: { successes: 3, failures: 3 } };
const SPENT_RESOURCES_STATE: ExpectedState = { hitDice: 0, hasFirstLevelSlot: false };

const getDownedState = (session: Session): ExpectedState => ({
  ...getHpState(session, DOWNED_HP),
  ...NO_SAVES_STATE,
  condition: "downed",
  rollDue: true,
  markers: { downed: true },
});

/** From none, a Last Stand restores all Hit Dice on the 2024 sheet, and half on the 2014 sheet. */
async function getRefilledHitDice({ sheet }: Session): Promise<number> {
  const { max } = await sheet.readHitDice();
  return sheet.year === 2024 ? max : Math.min(max, Math.max(1, Math.floor(max / 2)));
}

export const LAST_STAND_SCENARIO: Scenario = {
  deathRule: "last-stand",
  steps: [
    {
      title: "Downed below 0 HP",
      async run(session) {
        await session.sendCommand("!hk set saves 0");
        await session.sendCommand(`!hk damage ${session.maxHp - DOWNED_HP}`);
        return verifyState(session, getDownedState(session));
      },
    },
    {
      // While the check is due, HardKnocks does not count spent Hit Dice as a rest.
      title: "A script spends Hit Dice and spell slots",
      async run(session) {
        const { sheet } = session;
        if ((await sheet.readHitDice()).remaining > 0) sheet.spendAllHitDice();
        await session.waitForIdle();
        if (sheet.hasFirstLevelSlot()) sheet.spendFirstLevelSlots();
        await announceWrites();
        return verifyState(session, SPENT_RESOURCES_STATE);
      },
    },
    {
      title: "A Last Stand",
      async run(session) {
        const { sheet, snapshot } = session;
        // The bonus outweighs any Constitution modifier, so the check fails at every `check-dc`.
        await session.sendCommand("!deathsave --roll 1 --bonus -50");
        return verifyState(session, {
          ...getHpState(session, session.maxHp),
          ...NO_SAVES_STATE,
          condition: "last-stand",
          markers: { "last-stand": LAST_STAND_TURN_COUNT },
          hitDice: await getRefilledHitDice(session),
          hasFirstLevelSlot: snapshot.hasFirstLevelSlot || undefined,
          spellDc: sheet.year === 2014 ? LAST_STAND_DC : undefined,
        });
      },
    },
    {
      title: "Undo",
      async run(session) {
        await session.sendCommand("!hk undo");
        return verifyState(session, {
          ...getDownedState(session),
          ...SPENT_RESOURCES_STATE,
          spellDc: toNumber(session.snapshot.resources.spell_save_dc),
        });
      },
    },
  ],
};
