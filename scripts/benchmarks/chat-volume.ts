// Simulates 3 sessions of 3 combats each, and counts the script's messages and the users' clicks.
// The scenario has its own random generator, so that every build receives the same attacks.
import type { ChatOutput } from "../../simulator/driver/chat-output.ts";
import type { CreatureDriver } from "../../simulator/driver/creature-driver.ts";
import { GameDriver } from "../../simulator/driver/game-driver.ts";
import { Dice } from "../../simulator/roll20/dice.ts";
import type { Player } from "../../simulator/roll20/objects.ts";

const SESSION_COUNT = 3;
const COMBATS_PER_SESSION = 3;
const ROUNDS_PER_COMBAT = 4;
const SEED_COUNT = 10;
const ROLL_BUTTON_LABEL = /^Roll (death save|Constitution check)$/;

class CampaignSimulation {
  clickCount = 0;
  readonly driver: GameDriver;
  readonly heroes: CreatureDriver[];
  readonly druid: CreatureDriver;
  readonly owl: CreatureDriver;
  readonly monsters: CreatureDriver[];
  readonly rollDie: (sides: number) => number;

  constructor(script: string, seed: number) {
    const driver = new GameDriver({ scripts: [script], seed });
    this.driver = driver;
    const addHero = (name: string, hp: number, options: object) =>
      driver.addHero({
        name,
        hp,
        max: hp,
        player: driver.game.addPlayer(`${name}'s player`),
        ...options,
      });
    this.rollDie = new Dice(seed + SEED_COUNT).roll;
    this.druid = addHero("Fern", 31, { shield: "Wooden Shield" });
    this.heroes = [
      addHero("Brann", 40, { shield: "Shield", tools: ["Smith's Tools"] }),
      addHero("Sable", 27, { sheet: 2024 }),
      addHero("Odo", 31, { shield: "Shield" }),
      this.druid,
    ];
    this.owl = driver.addMonster({ name: "Owl", hp: 1 });
    driver.game.edit(this.owl.character, { controlledby: this.heroes[1]!.player!.id });
    this.monsters = ["Ogre", "Orc", "Worg"].map((name) => driver.addMonster({ name, hp: 40 }));
  }

  /** Clicks each roll prompt, and blocks a hit if the block would keep `hero` above 0 HP. */
  async respondToPrompts(output: ChatOutput, hero: CreatureDriver): Promise<void> {
    const visibleText = output.getTextFor(hero.player!);
    const label = visibleText.includes("keeps you up")
      ? "Shield block"
      : output.buttonLabels.find((candidate) => ROLL_BUTTON_LABEL.test(candidate));
    if (label && visibleText.includes(`[${label}]`))
      await this.respondToPrompts(await this.click(output, label, hero.player!), hero);
  }

  click(output: ChatOutput, label: string, player: Player): Promise<ChatOutput> {
    this.clickCount++;
    return output.click(label, player);
  }

  async simulateAttack(): Promise<void> {
    const hero = this.heroes[this.rollDie(this.heroes.length) - 1]!;
    const isHit = this.rollDie(20) > 8;
    const damage = this.rollDie(8) + this.rollDie(8) + 3;
    // A hero at 0 HP is attacked with a probability of 1 in 4.
    const isSpared = this.rollDie(4) > 1 && hero.bar <= 0;
    if (isHit && !isSpared) await this.respondToPrompts(await hero.typeInBar(`-${damage}`), hero);
  }

  async simulateTurn(creature: CreatureDriver | undefined, output: ChatOutput): Promise<void> {
    if (!creature?.player) return void (await this.simulateAttack());
    await this.respondToPrompts(output, creature);
    const isHealer = this.rollDie(3) === 1;
    const healing = this.rollDie(8) + 3;
    const downedHero = this.heroes.find((hero) => hero.bar <= 0 && !hero.markers.includes("dead"));
    if (isHealer && downedHero && creature.bar > 0) await downedHero.typeInBar(`+${healing}`);
  }

  async simulateCombat(): Promise<void> {
    const { driver, heroes, monsters, owl } = this;
    for (const monster of monsters) await monster.typeInBar("40");
    await owl.typeInBar("1");
    await this.druid.editSheet("hp_temp", 12);
    const initiativeCall = await driver.sendChat(driver.gm, "!hk init call");
    for (const { player, character } of heroes) {
      const output = await this.click(initiativeCall, "Roll initiative", player!);
      if (output.text.includes("Which one?"))
        await this.click(output, character.props.name, player!);
    }
    await driver.sendChat(driver.gm, "!hk init --group", ...monsters);
    for (let turn = 0; turn < ROUNDS_PER_COMBAT * (heroes.length + monsters.length); turn++) {
      const output = await driver.clickNext();
      await this.simulateTurn(
        heroes.find(({ id }) => id === driver.game.tracker.rows[0]!.id),
        output,
      );
    }
    if (this.rollDie(2) === 1) await owl.typeInBar("-5");
    for (const monster of monsters) await monster.typeInBar("0");
    await driver.openTracker();
    // Revives the dead heroes, and partly heals every hero.
    for (const hero of heroes) {
      if (hero.markers.includes("dead")) await hero.sendAsGm("!hk set hp 1");
      const missingHp = Number(hero.token.props.bar1_max) - hero.bar;
      await hero.typeInBar(`+${Math.min(missingHp, 4 + this.rollDie(20))}`);
    }
  }

  async run(deathRule: string): Promise<void> {
    const { driver } = this;
    await driver.start({ "death-rule": deathRule });
    driver.game.chat.log.length = 0;
    for (let session = 0; session < SESSION_COUNT; session++) {
      await driver.restart();
      for (let combat = 1; combat <= COMBATS_PER_SESSION; combat++) {
        await this.simulateCombat();
        if (combat > 1)
          await driver.sendChat(
            driver.gm,
            `!hk rest ${combat < COMBATS_PER_SESSION ? "short --hit-dice" : "long"}`,
          );
      }
    }
  }
}

/** Returns the mean counts over `SEED_COUNT` campaigns. */
export async function measureChatVolume(script: string, deathRule: string) {
  const sums = { messages: 0, buttons: 0, clicks: 0 };
  for (let seed = 1; seed <= SEED_COUNT; seed++) {
    const campaign = new CampaignSimulation(script, seed);
    await campaign.run(deathRule);
    const messages = campaign.driver.game.chat.log.filter(({ isFromScript }) => isFromScript);
    sums.messages += messages.length;
    sums.buttons += messages.flatMap(({ buttons }) => buttons).length;
    sums.clicks += campaign.clickCount;
  }
  return Object.fromEntries(Object.entries(sums).map(([name, sum]) => [name, sum / SEED_COUNT]));
}
