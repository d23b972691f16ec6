import { expect, test } from "vitest";
import {
  arbitraryEnvironment,
  arbitraryOneOf,
  arbitraryOperations,
  checkInvariant,
  PropertyGame,
} from "./game.ts";

const SPARE_TOKENS = [null, { _pageid: "-Elsewhere" }, { layer: "gmlayer" }];

test("a spare hero is never named to another player", () =>
  checkInvariant(
    [
      arbitraryEnvironment(),
      arbitraryOneOf(...SPARE_TOKENS),
      arbitraryOneOf(2014, 2024),
      arbitraryOperations(),
    ],
    async (environment, token, sheet, operations) => {
      const propertyGame = await PropertyGame.create(environment, ({ driver }) =>
        driver.addHero({ name: "Vesper", player: driver.ann, sheet, token }),
      );
      const { driver, game } = await propertyGame.applyOperations(operations);
      await driver.sendChat(driver.gm, "!hk rest long --party");
      await driver.sendChat(driver.bo, "!hk status");
      const messages = game.chat.log.filter((message) => message.isVisibleTo(driver.bo));
      expect(messages.map(({ text }) => text).join("\n")).not.toMatch("Vesper");
      expect((await driver.sendChat(driver.gm, "!hk status")).text).toMatch("Vesper");
    },
  ));

test("a hero with Party Member ticked plays as one whom a player controls", () =>
  checkInvariant(
    [arbitraryEnvironment(), arbitraryOperations()],
    async (environment, operations) => {
      const snapshots = [];
      for (const characterProps of [{}, { controlledby: "", inParty: true }]) {
        const propertyGame = await PropertyGame.create(environment, ({ driver, brann }) => {
          Object.assign(brann.character.props, characterProps);
          // The GM acts for Brann in both games, since a player's click could be a request.
          brann.player = driver.gm;
        });
        await propertyGame.fixDice(8).applyOperations(operations);
        snapshots.push(await propertyGame.getHeroSnapshots());
      }
      expect(snapshots[1]).toEqual(snapshots[0]);
    },
  ));
