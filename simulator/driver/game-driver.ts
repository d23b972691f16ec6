import { DEFAULT_QUIRKS, INVERTED_QUIRKS } from "../roll20/quirks.ts";
import type { ScriptHost } from "../roll20/sandbox.ts";
import {
  BaseGameDriver,
  type GameDriverOptions,
  type HeroOptions,
  type Settings,
} from "./base-game-driver.ts";
import type { CreatureDriver } from "./creature-driver.ts";
import { BUILT_SCRIPT, nodeHost } from "./node-host.ts";

type Environment = Pick<GameDriverOptions, "sheet" | "quirks">;

/** Both sheets, each with the default quirks and with the inverted quirks. */
export const ENVIRONMENTS = ([2014, 2024] as const).flatMap(
  (sheet): [title: string, Environment][] => [
    [`the ${sheet} sheet`, { sheet, quirks: DEFAULT_QUIRKS }],
    [`the ${sheet} sheet, every quirk reversed`, { sheet, quirks: INVERTED_QUIRKS }],
  ],
);

/** A game driver that runs the built script in Node. */
export class GameDriver extends BaseGameDriver {
  /** The default for the constructor's `host` option. */
  static host: ScriptHost = nodeHost;

  constructor({
    host = GameDriver.host,
    scripts = [BUILT_SCRIPT],
    ...options
  }: GameDriverOptions & { host?: ScriptHost } = {}) {
    super(host, { scripts, ...options });
  }
}

type TestGameOptions = HeroOptions & Environment & { settings?: Settings; scripts?: string[] };

interface TestGame extends Pick<GameDriver, "game" | "gm" | "ann" | "bo"> {
  driver: GameDriver;
  brann: CreatureDriver;
  goblin: CreatureDriver;
  wolf: CreatureDriver;
}

/** Starts a game with Brann, a goblin and a wolf. Any `HeroOptions` apply to Brann. */
export async function createTestGame(options: TestGameOptions = {}): Promise<TestGame> {
  const { sheet, quirks, settings, scripts, ...heroOptions } = options;
  const driver = new GameDriver({ sheet, quirks, scripts });
  const brann = driver.addHero(heroOptions);
  const goblin = driver.addMonster();
  const wolf = driver.addMonster({ name: "Wolf", hp: 11 });
  await driver.start(settings);
  const { game, gm, ann, bo } = driver;
  return { driver, brann, goblin, wolf, game, gm, ann, bo };
}
