const setRow = ({ driver, token }, total) =>
  driver.runAndSettle(() => driver.game.tracker.setRow(token, total));

/** Each way to give `monster`, whose Perception bonus is 0, a row with a `total` from 1 to 20. */
export const ADD_ROW_METHODS = {
  row: setRow,
  async "add-turn"(monster, total) {
    await setRow(monster, 0);
    await setRow(monster, total);
  },
  command: (monster, total) => monster.sendAsGm("!hk init", total),
  sheet: (monster, total) => monster.clickSheet("initiative", {}, total),
  macro({ driver, token }, total) {
    driver.queueDice(total);
    return driver.runAndSettle(() =>
      driver.game.chat.sendTrackerRoll(driver.gm, "/r 1d20 &{tracker}", token),
    );
  },
};
