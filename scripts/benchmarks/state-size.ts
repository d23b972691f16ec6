import type { CreatureDriver } from "../../simulator/driver/creature-driver.ts";
import { GameDriver } from "../../simulator/driver/game-driver.ts";
import { BUILT_SCRIPT } from "../../simulator/driver/node-host.ts";

const HERO_NAMES = ["Brann", "Sable", "Wren", "Tam", "Odo"];
const MONSTER_COUNT = 18;

/** On a new page, runs a combat in which most monsters die and 3 heroes reach 0 HP, then a rest. */
async function simulateSession(
  driver: GameDriver,
  party: CreatureDriver[],
  goblin: CreatureDriver,
  sessionIndex: number,
) {
  const { game, gm } = driver;
  const page = game.create("page", { name: `Night ${sessionIndex}` });
  const addTokenToPage = (creature: CreatureDriver, hp: number) => {
    const { name } = creature.character.props;
    return driver.addToken(creature, { name, _pageid: page.id, bar1_value: hp, bar1_max: hp });
  };
  game.edit(game.campaign, { playerpageid: page.id });
  const heroes = party.map((hero) => addTokenToPage(hero, 30));
  const monsters = Array.from({ length: MONSTER_COUNT }, () => addTokenToPage(goblin, 12));
  await driver.wait();

  await driver.sendChat(gm, "!hk init", ...heroes, ...monsters);
  const getHero = (index: number) => heroes[index % heroes.length] as CreatureDriver;
  for (const [index, monster] of monsters.entries()) {
    await driver.clickNext();
    await getHero(index).typeInBar("-2");
    await getHero(index + 1).typeInBar("-1");
    // Every sixth monster survives with damage.
    await monster.typeInBar("-3");
    if (index % 6) await monster.typeInBar("-9");
  }
  for (const hero of [sessionIndex, sessionIndex + 1, sessionIndex + 2].map(getHero)) {
    await hero.typeInBar("0");
    await hero.sendAsPlayer("!deathsave", 15);
    await hero.typeInBar("8");
  }
  await driver.runAndSettle(() => (game.tracker.rows = []));
  await driver.sendChat(gm, "!hk rest long", ...heroes);
  for (const hero of heroes) await hero.typeInBar("30");
}

/** Returns the JSON length of `state` after `sessionCount` sessions with unlinked heroes. */
export async function measureStateSize(
  sessionCount: number,
  script = BUILT_SCRIPT,
): Promise<number> {
  const driver = new GameDriver({ sheet: 2024, scripts: [script] });
  const party = HERO_NAMES.map((name) => driver.addHero({ name, token: null }));
  const goblin = driver.addMonster();
  await driver.start({ "death-rule": "last-stand" });
  for (let sessionIndex = 0; sessionIndex < sessionCount; sessionIndex++) {
    await driver.restart();
    await simulateSession(driver, party, goblin, sessionIndex);
  }
  return driver.game.snapshotState().length;
}
