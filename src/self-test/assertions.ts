// Compares the hero, as Roll20 and HardKnocks report it, with what the rules give.
import { getTokenMarkers, readBar } from "../roll20/tokens.ts";
import { readTurnOrder } from "../roll20/tracker.ts";
import type { BoxCounts } from "../rules/creature.ts";
import type { CreatureStatus } from "../rules/display/status.ts";
import { toNumber } from "../util/number.ts";
import { getMarkerTags, type MarkerValues } from "./hardknocks.ts";
import { waitUntil } from "./polling.ts";
import { findMismatches, type Mismatch } from "./results.ts";
import type { Session } from "./session.ts";

/** The values that are read from Roll20 itself. Each is read only if it is expected. */
const ROLL20_READERS = {
  bar: ({ token, hero }: Session) => readBar(token, hero.bar),
  // The 2024 sheet adds markers of its own, such as "sheet-unconscious".
  markers: ({ token }: Session) =>
    getTokenMarkers(token)
      .filter((tag) => !tag.startsWith("sheet-"))
      .sort(),
  sheetHp: ({ sheet }: Session) => sheet.readCombatValues().hp,
  hpByName: ({ sheet }: Session) => sheet.readNumber("hp"),
  tempHp: ({ sheet }: Session) => sheet.readCombatValues().tempHp,
  boxes: ({ sheet }: Session) => sheet.readCombatValues().boxes,
  areBoxesOpen: ({ sheet }: Session) => sheet.readCombatValues().areBoxesOpen,
  hitDice: async ({ sheet }: Session) => (await sheet.readHitDice()).remaining,
  hasFirstLevelSlot: ({ sheet }: Session) => sheet.hasFirstLevelSlot(),
  spellDc: ({ sheet }: Session) => sheet.readNumber("spell_save_dc"),
  initiative({ hero }: Session) {
    const total = toNumber(readTurnOrder()?.find(({ id }) => id === hero.tokenId)?.pr);
    return total && Math.round(total);
  },
};

type Roll20Values = {
  [Name in keyof typeof ROLL20_READERS]: Awaited<ReturnType<(typeof ROLL20_READERS)[Name]>>;
};

/** A field that is `undefined` is not compared. */
export type ExpectedState = Partial<CreatureStatus & Omit<Roll20Values, "markers">> & {
  markers?: MarkerValues;
};

async function compareState(session: Session, expected: object): Promise<Mismatch[]> {
  const actual: Record<string, unknown> = { ...(await session.getStatus()) };
  for (const [name, readValue] of Object.entries(ROLL20_READERS))
    if (name in expected) actual[name] = await readValue(session);
  return findMismatches(expected, actual);
}

/** Waits for the hero to reach `state`, and returns what differs once the game is idle. */
export async function verifyState(session: Session, state: ExpectedState): Promise<Mismatch[]> {
  const markers = state.markers && (await getMarkerTags(state.markers));
  const expected = Object.fromEntries(
    Object.entries({ ...state, markers }).filter(([, value]) => value !== undefined),
  );
  await waitUntil(async () => !(await compareState(session, expected)).length, { intervalMs: 250 });
  await session.waitForIdle();
  return compareState(session, expected);
}

/** The bar, the sheet and the status of a hero at `hp`. The 2024 sheet displays no negative HP. */
export function getHpState({ sheet }: Session, hp: number): ExpectedState {
  const displayedHp = sheet.year === 2024 ? Math.max(0, hp) : hp;
  const areBoxesOpen = sheet.year === 2024 ? hp <= 0 : undefined;
  return { hp, bar: displayedHp, sheetHp: displayedHp, areBoxesOpen };
}

/** A hero who is up, under `additional`. */
export function getUpState(
  session: Session,
  hp: number,
  { carried = 0, markers = {} }: { carried?: number; markers?: MarkerValues } = {},
): ExpectedState {
  return {
    ...getHpState(session, hp),
    condition: "up",
    carried,
    boxes: { successes: 0, failures: carried },
    markers: { carried, ...markers },
  };
}

/** A hero who is dying, under `additional`. */
export function getDyingState(
  session: Session,
  boxes: BoxCounts = { successes: 0, failures: 0 },
  markers: MarkerValues = {},
): ExpectedState {
  return {
    ...getHpState(session, 0),
    condition: "dying",
    ...boxes,
    boxes,
    markers: { unconscious: true, ...boxes, ...markers },
  };
}
