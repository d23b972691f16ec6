import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../../simulator/driver/game-driver.ts";
import { BUILT_SCRIPT } from "../../../../simulator/driver/node-host.ts";
import { createCombatWithRollDue, createGameInCombat } from "../../../support/combat-setups.ts";
import { COMBAT_CONFIGS } from "../../../support/game-configs.ts";

const SECRECY_MODES = {
  "secret saves": { settings: { "secret-saves": "on" } },
  "one whispered save": { whisper: true },
  "a hidden hero": { isHidden: true },
};

/** The d20 faces of Brann's first three saves, by the resulting condition. */
const FACES_BY_CONDITION = { dying: [5, 16, 7], dead: [5, 6, 7], stable: [15, 16, 17] };

async function createCombatAfterThreeSaves(environment, { settings, whisper, isHidden }, faces) {
  const combat = await createGameInCombat({ ...environment, settings, hp_temp: 0 });
  const { driver, game, brann } = combat;
  const knockDownCard = await brann.typeInBar("-30");
  if (isHidden) await driver.runAndSettle(() => game.edit(brann.token, { layer: "gmlayer" }));
  await driver.clickNext();
  const firstMessageIndex = game.chat.log.length;
  let lastSaveOutput;
  for (const [index, face] of faces.entries()) {
    if (index) await driver.clickNext(3);
    lastSaveOutput = await brann.clickSheet("death save", { whisper: !!whisper && !index }, face);
  }
  return { ...combat, knockDownCard, lastSaveOutput, firstMessageIndex };
}

/** Returns everything that Bo can observe through the script without giving Brann first aid. */
async function collectBoObservations({
  driver,
  game,
  gm,
  bo,
  brann,
  sable,
  knockDownCard,
  firstMessageIndex,
}) {
  const markers = [];
  const probes = [
    () => driver.sendChat(bo, "!hk status"),
    () => driver.sendChat(bo, `!hk status --ids ${brann.id}`),
    () => driver.sendChat(bo, `!deathsave --ids ${brann.id}`),
    () => driver.sendChat(bo, `!deathsave reveal --ids ${brann.id}`),
    () => sable.clickSheet("medicine", {}, 15),
    ...["Stabilize", "Fix", "Undo"].map((label) => () => knockDownCard.click(label, bo)),
    () => driver.clickNext(3),
    () => driver.sendChat(bo, "!hk status"),
    () => brann.editSheet("hp_temp", 5),
    () => brann.typeInBar("-2"),
    () => driver.sendChat(bo, "!hk status"),
    () => brann.sendAsGm("!hk init allow stealth"),
    () => driver.restart(),
    () => driver.sendChat(gm, "!hk config shield-bar 3"),
  ];
  for (const probe of probes) {
    markers.push(brann.markers);
    await probe();
  }
  const chat = game.chat.log
    .slice(firstMessageIndex)
    .filter((message) => message.isFromScript && message.isVisibleTo(bo));
  return { chat: chat.map(({ text }) => text), markers, bar: brann.bar };
}

const SECRET_SAVES_ON = { "secret-saves": "on" };

/** On `!blast`, sets bar 1 to 0 and notifies its observer, as SmartAoE does. */
const BLAST_SCRIPT = `const SmartAoE = { ObserveTokenChange: (observer) => on("chat:message", ({ content, selected }) => {
  if (content !== "!blast") return;
  const token = getObj("graphic", selected[0]._id);
  const prev = JSON.parse(JSON.stringify(token));
  token.set("bar1_value", 0);
  observer(token, prev);
}) };`;

test("with secret-saves, only the GM and the controller see results", async () => {
  const { driver, ann, bo, gm, brann } = await createTestGame({
    settings: { "secret-saves": "on" },
  });
  const output = [
    await brann.typeInBar("0"),
    await brann.typeInBar("-1"),
    await brann.sendAsPlayer("!deathsave", 4),
    await driver.sendChat(bo, "!hk status"),
  ];
  for (const chatOutput of output) expect(chatOutput.getTextFor(bo)).not.toMatch(/failure|d20/i);
  for (const recipient of [ann, gm])
    expect(output[2].getTextFor(recipient)).toMatch("Failures 2/3");
  expect(brann.markers).toEqual(["sleepy"]);
});

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  const REVEAL_ACTIONS = {
    "the GM's Reveal": ({ lastSaveOutput }) => lastSaveOutput.click("Reveal"),
    Medicine: ({ knockDownCard, bo }) => knockDownCard.click("Medicine", bo),
    Stabilize: ({ knockDownCard }) => knockDownCard.click("Stabilize"),
    healing: ({ brann }) => brann.typeInBar("+4"),
    "the end of combat": ({ driver }) => driver.openTracker(),
    "a hit that would kill anyway": ({ brann }) => brann.sendAsGm("!hk damage 30"),
  };

  /** Returns the results of `probe` after three saves that leave Brann dying, dead and stable. */
  async function probeEachOutcome(probe) {
    const results = [];
    for (const [condition, faces] of Object.entries(FACES_BY_CONDITION)) {
      const testGame = await createTestGame({
        ...environment,
        settings: SECRET_SAVES_ON,
        scripts: [BUILT_SCRIPT, BLAST_SCRIPT],
      });
      await testGame.brann.typeInBar("0");
      for (const face of faces) await testGame.brann.sendAsPlayer("!deathsave", face);
      await expect(testGame.brann).toHaveState({ condition });
      results.push(await probe(testGame));
    }
    return results;
  }

  test.each(Object.keys(SECRECY_MODES))(
    "with %s, other players cannot distinguish dead, stable and dying",
    async (name) => {
      const observed = {};
      for (const [condition, faces] of Object.entries(FACES_BY_CONDITION)) {
        const combat = await createCombatAfterThreeSaves(environment, SECRECY_MODES[name], faces);
        await expect(combat.brann).toHaveState({ condition });
        observed[condition] = await collectBoObservations(combat);
      }
      expect(observed.dead).toEqual(observed.dying);
      expect(observed.stable).toEqual(observed.dying);
    },
  );

  test.each(Object.keys(REVEAL_ACTIONS))(
    "a secret death is revealed by %s",
    async (revealAction) => {
      const combat = await createCombatAfterThreeSaves(
        environment,
        SECRECY_MODES["secret saves"],
        FACES_BY_CONDITION.dead,
      );
      const { brann, lastSaveOutput, gm, ann } = combat;
      expect(lastSaveOutput).toBeVisibleOnlyTo(gm, ann);
      expect(lastSaveOutput.getTextFor(ann)).toMatch("three failed death saves");
      expect(brann.markers).toEqual(["sleepy"]);
      expect((await REVEAL_ACTIONS[revealAction](combat)).publicText).toMatch(
        "Has died: three failed death saves.",
      );
      expect(brann.markers).toEqual(["dead"]);
    },
  );

  test("a secret third success is shown by Reveal, without the hours", async () => {
    const { brann, lastSaveOutput } = await createCombatAfterThreeSaves(
      environment,
      SECRECY_MODES["secret saves"],
      FACES_BY_CONDITION.stable,
    );
    const output = await lastSaveOutput.click("Reveal");
    expect(output.publicText).toMatch("stable");
    expect(output.publicText).not.toMatch("Wakes");
    expect(brann.markers).toEqual(["sleepy", "chained-heart"]);
  });

  test("a knock-down whose immediate save kills secretly is announced like any other", async () => {
    const cards = [];
    for (const face of [4, 14]) {
      const settings = { "secret-saves": "on", rolls: "auto", "immediate-save": 3 };
      const { driver, brann } = await createGameInCombat({ ...environment, settings });
      for (const barInput of ["0", "5", "0", "5"]) await brann.typeInBar(barInput);
      driver.queueDice(face);
      cards.push([(await brann.typeInBar("0")).publicText, brann.markers]);
      await expect(brann).toHaveState({ condition: face < 10 ? "dead" : "dying" });
    }
    expect(cards[0]).toEqual(cards[1]);
    expect(cards[0][0]).toMatch("goes down");
  });

  test("a player's own rest is rejected identically for every outcome of the saves", async () => {
    for (const output of await probeEachOutcome(({ brann }) =>
      brann.sendAsPlayer("!hk rest long"),
    )) {
      expect(output.text).toMatch("cannot take a long rest (dying)");
      expect(output.publicText).toBe("");
    }
  });

  test("a blast of unknown damage gets the same prompt for every outcome of the saves", async () => {
    for (const output of await probeEachOutcome(({ brann }) => brann.sendAsGm("!blast")))
      expect(output.buttonLabels).toContain("Give the damage");
  });

  if (environment.sheet === 2024)
    test("the sheet's Stabilize sends the GM a request for every outcome of the saves", async () => {
      const clickStabilize = ({ driver, brann }) =>
        driver.runAndSettle(() => brann.sheet2024.stabilize());
      for (const output of await probeEachOutcome(clickStabilize))
        expect(output.text).toMatch("clicked Stabilize");
    });

  test("the GM gets Reveal when an immediate save kills secretly", async () => {
    const { driver, gm, brann } = await createTestGame({
      ...environment,
      settings: { ...SECRET_SAVES_ON, rolls: "auto", "immediate-save": 3 },
    });
    for (const barInput of ["0", "5", "0", "5"]) await brann.typeInBar(barInput);
    driver.queueDice(4);
    const revealed = await (await brann.typeInBar("0")).click("Reveal", gm);
    expect(revealed.publicText).toMatch("three failed death saves");
  });

  test("a card about many heroes is identical for every outcome of an immediate save", async () => {
    const cards = [];
    for (const face of [4, 14]) {
      const { driver, gm, brann } = await createTestGame({
        ...environment,
        settings: { ...SECRET_SAVES_ON, rolls: "auto", "immediate-save": 3 },
      });
      const heroes = [..."ABCDEFGH"].map((name) => driver.addHero({ name }));
      for (const barInput of ["0", "5", "0", "30"]) await brann.typeInBar(barInput);
      driver.queueDice(face);
      cards.push((await driver.sendChat(gm, "!hk damage 30", brann, ...heroes)).publicText);
      await expect(brann).toHaveState({ condition: face < 10 ? "dead" : "dying" });
    }
    expect(cards[0]).toMatch("9 creatures");
    expect(cards[0]).toBe(cards[1]);
  });

  test("a blast on a hero who is publicly dead causes no prompt", async () => {
    const { brann } = await createTestGame({
      ...environment,
      scripts: [BUILT_SCRIPT, BLAST_SCRIPT],
    });
    await brann.typeInBar("-60");
    expect((await brann.sendAsGm("!blast")).buttonLabels).not.toContain("Give the damage");
  });

  test("a turn that is started late reveals nothing to other players", async () => {
    const { driver, bo, brann, goblin, wolf } = await createTestGame({
      ...environment,
      settings: SECRET_SAVES_ON,
    });
    await brann.typeInBar("0");
    await driver.openTracker(brann, goblin, wolf);
    const output = await driver.clickNext();
    await expect(brann).toHaveState({ rollDue: true });
    expect(output.getTextFor(bo)).toBe("");
  });

  test("a hero who has died of blind saves is still prompted, until the GM reveals the death", async () => {
    const { driver, ann, brann } = await createGameInCombat({
      ...environment,
      settings: { "secret-saves": "blind" },
    });
    await brann.typeInBar("0");
    await driver.clickNext();
    const observed = await brann.clickSheet("death save", {}, 1);
    expect(observed.getTextFor(ann)).toMatch("You have seen the number");
    await driver.clickNext(3);
    const deathCard = await brann.sendAsPlayer("!deathsave", 2);
    await expect(brann).toHaveState({
      condition: "dead",
      markers: ["sleepy"],
      deathSaveBoxes: { successes: 0, failures: 0 },
    });
    driver.queueDice(20);
    await (await driver.clickNext(3)).click("Roll death save", ann);
    await expect(brann).toHaveState({ condition: "dead" });
    expect((await deathCard.click("Reveal")).publicText).toMatch("Has died");
  });
});

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  const isPool = config.rule === "last-stand";
  const failedState = isPool ? { saves: 2 } : { failures: 1 };
  const button = isPool ? "constitution check" : "death save";

  test("a public roll applied with Use this roll is not secret, and its player is notified", async () => {
    const { ann, brann } = await createCombatWithRollDue(
      { ...config, settings: { "secret-saves": "on" } },
      "-31",
    );
    const offer = await brann.sendAsPlayer("/r 1d20", 15);
    expect((await offer.click("Use this roll", ann)).getTextFor(ann)).toMatch("Not secret");
  });

  test("under blind, a death save is visible only to the GM, and a check also to its player", async () => {
    const { ann, gm, brann } = await createCombatWithRollDue(
      { ...config, settings: { "secret-saves": "blind" } },
      "-31",
    );
    const output = await brann.sendAsPlayer("!deathsave", 4);
    expect(output.getTextFor(gm)).toMatch("d20 4");
    expect(output.getTextFor(ann)).toMatch(isPool ? "d20 4" : /^(?![^]*(d20|ailure))[^]*is rolled/);
    await expect(brann).toHaveState(failedState);
  });

  test("with secret saves, the prompt, the handout and a public roll warn of what a sheet reveals", async () => {
    const { game, brann, ann, bo, prompt } = await createCombatWithRollDue({
      ...config,
      settings: { "secret-saves": "on" },
    });
    const handout = game.getAll("handout").find(({ props }) => props.name.startsWith("Help"));
    const rolled = await brann.clickSheet(button, {}, 15);
    for (const text of [prompt.getTextFor(ann), handout.props.notes, rolled.getTextFor(ann)])
      expect(text).toMatch("shows its number to everyone");
    expect(rolled.getTextFor(bo)).not.toMatch("shows its number");
  });

  test("another player's Fix reveals nothing about secret saves or a monster", async () => {
    const { driver, brann, goblin, bo } = await createGameInCombat({
      ...config,
      settings: { "secret-saves": "on" },
    });
    const hit = await brann.typeInBar("-30");
    await brann.sendAsPlayer("!deathsave", 3);
    expect((await hit.click("Fix", bo)).text).not.toMatch(/d20|failure|Death Save/);
    await goblin.typeInBar("-2");
    expect((await driver.sendChat(bo, `!hk fix --ids ${goblin.id}`)).text).not.toMatch("Goblin");
    await expect(brann).toHaveState({ condition: "dying" });
  });

  test("a secret failed roll has Fix in the message that its player sees", async () => {
    const { driver, brann, ann } = await createGameInCombat({
      ...config,
      settings: { "secret-saves": "on" },
    });
    await brann.typeInBar("0");
    if (!isPool) await driver.clickNext();
    const failedRoll = await brann.sendAsPlayer("!deathsave", 4);
    expect((await failedRoll.click("Fix", ann)).buttonLabels).toContain("Reroll");
  });
});

test("a hero who died of blind saves is notified on rolling, once saves are no longer blind", async () => {
  const { driver, gm, ann, brann } = await createTestGame({
    settings: { "secret-saves": "blind" },
  });
  await brann.typeInBar("0");
  for (const face of [1, 1]) await brann.sendAsPlayer("!deathsave", face);
  await driver.sendChat(gm, "!hk config secret-saves on");
  expect((await brann.sendAsPlayer("!deathsave")).getTextFor(ann)).toMatch("have ended already");
});
