// Custom matchers for creatures and chat output.
import { expect } from "vitest";
import { VISIBLE_FIELDS } from "../../simulator/driver/creature-driver.ts";

const getDisplayName = ({ props }) => props._displayname;

expect.extend({
  /**
   * Takes any fields of `CreatureDriver.getSnapshot()`, as in `await expect(brann).toHaveState({
   * hp: 0, bar: 0 })`.
   */
  async toHaveState(creature, expected) {
    const fieldNames = Object.keys(expected);
    // Read these first: `getStatus` advances the clock, during which a wrong bar may be corrected.
    const visibleValues = Object.fromEntries(
      fieldNames
        .filter((name) => VISIBLE_FIELDS.includes(name))
        .map((name) => [name, creature[name]]),
    );
    const status = fieldNames.every((name) => name in visibleValues)
      ? {}
      : await creature.getStatus();
    const allValues = { ...status, ...visibleValues };
    const actual = Object.fromEntries(fieldNames.map((name) => [name, allValues[name]]));
    return {
      pass: this.equals(actual, expected, [this.utils.subsetEquality]),
      message: () =>
        `expected the creature ${this.isNot ? "not " : ""}to have the state ${JSON.stringify(expected)}, but it has ${JSON.stringify(actual)}`,
      actual,
      expected,
    };
  },

  toHaveNoMessages({ messages, text }) {
    return {
      pass: messages.length === 0,
      message: () =>
        this.isNot ? "expected a message" : `expected no messages, but received:\n${text}`,
    };
  },

  /** Each of `players` can read at least one message of `output`, and no other player can. */
  toBeVisibleOnlyTo(output, ...players) {
    const recipients = output.driver.game
      .getAll("player")
      .filter((player) => output.getTextFor(player));
    const [actual, expected] = [recipients, players].map((group) =>
      group.map(getDisplayName).sort(),
    );
    return {
      pass: this.equals(actual, expected),
      message: () => `${actual.join(", ") || "Nobody"} can read:\n${output.text}`,
      actual,
      expected,
    };
  },
});
