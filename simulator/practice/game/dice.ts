import type { Dice } from "../../roll20/dice.ts";

/** Prevents a roll from blocking the page: `/roll 1d1!` would never terminate. */
const MAX_DICE_PER_ACTION = 1000;

/** Overrides only the d20s, so that any other roll that the user types still works. */
export class ScriptedDice {
  /** The faces of each action's d20s, used cyclically. If it is empty, the d20s are random. */
  d20Faces: number[] = [];
  #rollCount = 0;
  #d20Count = 0;

  constructor(dice: Dice) {
    const { roll } = dice;
    dice.roll = (sides) => {
      if (++this.#rollCount > MAX_DICE_PER_ACTION) throw new Error("That is too many dice.");
      if (sides === 20) {
        const face = this.d20Faces[this.#d20Count++ % this.d20Faces.length];
        if (face) dice.queuedFaces.push(face);
      }
      return roll(sides);
    };
  }

  resetCounts(): void {
    this.#rollCount = this.#d20Count = 0;
  }
}
