import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LESSONS } from "../../simulator/practice/lessons/index.ts";
import { SHEET_BUTTONS } from "../../simulator/practice/views/sheet.ts";
import { answerQueries } from "../../simulator/roll20/queries.ts";
import { TutorialDriver } from "./tutorial-driver.ts";

/** Returns the state that a user can see, with the chat from `firstMessageIndex` onward. */
function readVisibleState(tutorial, firstMessageIndex = 0) {
  const { game, turnOrder, isTrackerOpen } = tutorial.session;
  const readCreature = (name) => {
    const { token, character } = tutorial.getCreature(name);
    const readField = (attribute) => game.readField(character.id, attribute);
    const countChecked = (kind) =>
      [1, 2, 3].filter((box) => /on|1/.test(readField(`deathsave_${kind}${box}`))).length;
    return {
      hp: Number(token.props.bar1_value),
      markers: token.markers,
      readField,
      successes: countChecked("succ"),
      failures: countChecked("fail"),
    };
  };
  return {
    Brann: readCreature("Brann"),
    Sable: readCreature("Sable"),
    Ogre: readCreature("Ogre"),
    order: turnOrder.map(({ creature, total }) => `${creature.name} ${total}`),
    hasTurns: isTrackerOpen && turnOrder.length > 0,
    chat: game.chat.log
      .slice(firstMessageIndex)
      .map(({ text }) => text)
      .join("\n"),
  };
}

const countUncheckedBoxes = ({ successes, failures }) => 6 - successes - failures;
const hasMarker = (name, marker) => (state) => state[name].markers.includes(marker);
const isUp = (name) => (state) => state[name].hp > 0 && !hasMarker(name, "dead")(state);
const isDown = (name) => (state) => state[name].hp <= 0;
const isCurrentTurn = (name) => (state) => state.order[0].startsWith(name);
const chatMatches = (pattern) => (state) => pattern.test(state.chat);
const hasRolledInitiative = (name, skill) => (state) =>
  new RegExp(`${name}.*${skill}`).test(state.chat) && state.order.join().includes(name);

/** Each pattern of lesson text, with a predicate that must hold while that text is shown. */
const TEXT_INVARIANTS = [
  [
    /(?:down to|put right, to|Brann with|Brann has) (-?\d+)/,
    ({ Brann }, hp) => Brann.hp === Number(hp),
  ],
  [/At (-?\d+) HP, Sable/, ({ Sable }, hp) => Sable.hp === Number(hp)],
  [/shield is whole/, ({ Brann }) => !Brann.markers.some((marker) => /shield|crack/.test(marker))],
  [/shield is broken/, hasMarker("Brann", "broken-shield")],
  [/His shield is destroyed/, hasMarker("Brann", "edge-crack")],
  [/He is dying|He is unconscious/, hasMarker("Brann", "sleepy")],
  [/One success/, ({ Brann }) => Brann.successes === 1],
  [/carries one failure/, ({ Brann }) => Brann.hp > 0 && Brann.failures === 1],
  [/rolled nothing yet/, ({ Brann }) => !Brann.hp && !Brann.successes && Brann.failures === 1],
  [/carries two/, ({ Brann }) => Brann.hp > 0 && Brann.failures === 2],
  [/carries nothing/, ({ Brann }) => Brann.hp > 0 && Brann.failures === 0],
  [/(\w+) is \**Downed/, (state, name) => hasMarker(name, "pummeled")(state)],
  [/he has (\d) Death Saves/, ({ Brann }, saves) => countUncheckedBoxes(Brann) === Number(saves)],
  [/loses a Death Save/, ({ Brann }) => countUncheckedBoxes(Brann) === 2],
  [/makes her \*\*Last Stand/, hasMarker("Sable", "aura@2")],
  [/DCs are 30/, ({ Sable }) => Sable.readField("spell_save_dc") === "30"],
  [
    /is \*\*spent/,
    (state) => hasMarker("Sable", "death-zone")(state) && state.Sable.readField("ac") === "0",
  ],
  [/is \*\*fading/, (state) => isDown("Sable")(state) && !hasMarker("Sable", "dead")(state)],
  [/Sable is gone/, hasMarker("Sable", "dead")],
  [/has killed Brann/, hasMarker("Brann", "dead")],
  [/never died/, isUp("Brann")],
  [/he is on the tracker/, ({ order }) => order.join().includes("Brann")],
  [/order is now (.*)\./, ({ order }, expected) => order.join(", ") === expected],
  [/\*\*(Next|Close)\*\*/, ({ hasTurns }) => hasTurns],
  // Whoever acts in the story must be able to.
  [/Sable (heals|strikes|is hiding)/, isUp("Sable")],
  [/ogre (hits|strikes|swings|flees|rounds)/, isUp("Ogre")],
  [/He backs away/, isUp("Brann")],
  [/her last words/, (state) => !hasMarker("Sable", "dead")(state)],
];

/** For each step of each lesson, a predicate that must hold when the step completes. */
const STEP_POSTCONDITIONS = {
  "shield-block": [
    chatMatches(/\[(shield )?block]/i),
    chatMatches(/block/i),
    isCurrentTurn("Brann"),
    chatMatches(/\[(shield )?block]/i),
    chatMatches(/block/i),
    chatMatches(/\[Fix]/),
    chatMatches(/\[Wrong number]/),
    isUp("Brann"),
  ],
  "death-saves": [
    isDown("Brann"),
    chatMatches(/\[Roll death save]/),
    chatMatches(/success/),
    isUp("Brann"),
    isDown("Brann"),
    isUp("Brann"),
    ({ hasTurns }) => !hasTurns,
    chatMatches(/\[Long rest]/),
    chatMatches(/rest/i),
  ],
  "last-stand": [
    isDown("Sable"),
    ({ Sable }) => Sable.hp === 22 && Sable.readField("lvl1_slots_expended") === "2",
    isDown("Brann"),
    chatMatches(/bleed/i),
    isCurrentTurn("Sable"),
    chatMatches(/highest/),
    (state) => isCurrentTurn("Brann")(state) && chatMatches(/bleed/i)(state),
    chatMatches(/\[Pass away]/),
    chatMatches(/dexterity-save[^]*fail/),
    chatMatches(/fading/i),
    hasMarker("Sable", "dead"),
  ],
  initiative: [
    chatMatches(/\[Call for initiative]/),
    chatMatches(/\[Roll initiative]/),
    hasRolledInitiative("Brann", "Perception"),
    chatMatches(/Stealth[^]*\[Roll initiative]/),
    hasRolledInitiative("Sable", "Stealth"),
    hasRolledInitiative("Ogre", "Perception"),
  ],
};

const COMMANDS = [
  ...["!hk", "!hk undo", "!hk status", "!hk fix", "!hk reset", "!hk turn", "!hk time 6s"],
  ...["!hk damage 5", "!hk heal 5", "!hk set hp 0", "!hk set carried 0", "!hk set carried 2"],
  ...["!hk rest short", "!hk rest long", "!shieldblock", "!shieldblock 9", "!shieldblock repair"],
  "!shieldblock mute",
  ...["!deathsave", "!deathsave --roll 1", "!deathsave --roll 20", "!deathsave kill"],
  ...[
    "!hk init",
    "!hk init stealth",
    "!hk init athletics",
    "!hk init call",
    "!hk init allow acrobatics",
    "!hk init allow stealth",
  ],
  ...["!hk config rolls auto", "!hk config secret-saves on", "/roll 4d6+4", "hello"],
];
const SEATS = ["GM", "Brann's player", "Sable's player"];
const NAMES = ["Brann", "Sable", "Ogre"];
const BAR_INPUTS = ["-1", "-2", "-7", "-12", "-29", "-99", "+1", "+7", "+12", "0", "1", "x"];
const FIELDS = ["hp_temp", "hit_dice", "deathsave_fail1", "deathsave_succ1"];

const arbitraryInstruction = fc.constant(
  (tutorial) => tutorial.progress.instruction && tutorial.followInstruction(),
);
const arbitrarySessionCall = (method, ...choices) =>
  fc
    .tuple(...choices.map((values) => fc.constantFrom(...values)))
    .map((args) => (tutorial) => tutorial.callSession(method, ...args));
/** Clicks one of the last 8 buttons in the chat, and answers any roll query from `number`. */
const arbitraryButtonClick = fc
  .tuple(fc.nat(7), fc.nat(30))
  .map(([offsetFromEnd, number]) => (tutorial) => {
    const { command } = tutorial.buttons.at(-1 - offsetFromEnd) ?? {};
    const answer = (_, choices) => choices[number % choices.length] ?? String(number);
    return command && tutorial.callSession("sendChat", answerQueries(command, answer));
  });
/** Follows the instruction from any seat, and possibly with a different number or skill. */
const arbitraryInstructionVariant = fc
  .tuple(
    fc.constantFrom(...SEATS),
    fc.constantFrom("$&", ...BAR_INPUTS),
    fc.constantFrom("$&", "acrobatics"),
  )
  .map(([seat, number, skill]) => async (tutorial) => {
    const { progress } = tutorial;
    while (/^(seat|token)/.test(progress.instruction?.controlId))
      await tutorial.followInstruction();
    if (!progress.instruction) return;
    const { text, controlId } = progress.instruction;
    if (!controlId.startsWith("chat")) await tutorial.callSession("switchSeat", seat);
    await tutorial.followInstruction({
      controlId,
      text: text.replace(/(?<=\*)[+-]?\d+/, number).replace("stealth", skill),
    });
  });
const arbitraryAction = fc.oneof(
  arbitrarySessionCall("sendChat", ["!hk undo"]),
  ...[
    arbitraryButtonClick,
    arbitraryButtonClick,
    arbitraryButtonClick,
    arbitrarySessionCall("sendChat", COMMANDS),
    arbitrarySessionCall("sendChat", COMMANDS),
  ],
  arbitrarySessionCall("switchSeat", SEATS),
  arbitrarySessionCall("select", [[], NAMES, ...NAMES.map((name) => [name])]),
  arbitrarySessionCall("typeInBar", NAMES, BAR_INPUTS),
  arbitrarySessionCall("operateTracker", ["next", "next", "back", "clear", "close", "open"]),
  arbitrarySessionCall("clickSheet", ["Brann", "Sable"], Object.keys(SHEET_BUTTONS)),
  arbitrarySessionCall("editSheet", ["Brann", "Sable"], FIELDS, [0, 1, 2]),
  arbitrarySessionCall("setRollVisibility", ["Brann", "Sable"], ["gm", "public"]),
);

const formatFailureMessage = ({ actionLog, progress }) =>
  `${actionLog.join("\n")}\nFeedback: ${progress.feedback}`;

/** Performs `action`, and verifies the lesson's text. Returns the feedback if it has changed. */
async function performAndVerify(tutorial, action) {
  const { progress, session } = tutorial;
  const { completedStepCount, hasDiverged, feedback } = progress;
  const firstMessageIndex = session.game.chat.log.length;
  await action(tutorial);
  const state = readVisibleState(tutorial, firstMessageIndex);
  const failureMessage = `${tutorial.actionLog.join("\n")}\n${state.chat}\nFeedback: ${progress.feedback}`;
  if (progress.completedStepCount > completedStepCount) {
    expect([progress.completedStepCount, hasDiverged], failureMessage).toEqual([
      completedStepCount + 1,
      false,
    ]);
    expect(STEP_POSTCONDITIONS[progress.lesson.id][completedStepCount](state), failureMessage).toBe(
      true,
    );
  }
  for (const [pattern, predicate] of TEXT_INVARIANTS) {
    const match = pattern.exec(`${progress.feedback} ${progress.instruction?.text}`);
    if (match) expect(predicate(state, match[1]), failureMessage).toBe(true);
  }
  return progress.feedback !== feedback && progress.feedback;
}

describe.each(LESSONS.map(({ id }) => id))("the lesson %s", (id) => {
  test("meets each step's postcondition when the instructions are followed", async () => {
    const tutorial = await TutorialDriver.open(id);
    for (let count = 0; count < 40 && tutorial.progress.instruction; count++)
      await performAndVerify(tutorial, () => tutorial.followInstruction());
    expect(tutorial.progress.completedStepCount).toBe(STEP_POSTCONDITIONS[id].length);
  });

  test("restarts any step after a divergence, and can then be completed", async () => {
    const reference = await TutorialDriver.open(id);
    const takeSnapshot = (tutorial) => {
      const { feedback, instruction, completedStepCount } = tutorial.progress;
      return {
        feedback,
        instruction,
        completedStepCount,
        table: JSON.stringify(readVisibleState(tutorial)),
      };
    };
    for (let step = 1; step <= STEP_POSTCONDITIONS[id].length; step++) {
      await reference.followUntil(step);
      const tutorial = await TutorialDriver.open(id);
      await tutorial.followUntil(step);
      await tutorial.callSession("switchSeat", "GM");
      await tutorial.callSession("typeInBar", "Ogre", "0");
      expect(tutorial.progress.hasDiverged).toBe(true);
      await tutorial.restartStep();
      expect(takeSnapshot(tutorial)).toEqual(takeSnapshot(reference));
      await tutorial.followUntil();
    }
  });

  test("shows only true statements under random actions, and can always be completed", async () => {
    const feedbackTexts = new Set();
    // A number of steps to complete, followed by a few random actions.
    const arbitraryDeviation = fc.tuple(
      fc.nat(STEP_POSTCONDITIONS[id].length),
      fc.array(
        fc.oneof(
          arbitraryAction,
          arbitraryAction,
          arbitraryInstructionVariant,
          arbitraryInstructionVariant,
          arbitraryInstruction,
        ),
        {
          minLength: 1,
          maxLength: 4,
        },
      ),
    );
    const runScenario = async (deviations) => {
      const tutorial = await TutorialDriver.open(id);
      const performAction = async (action) =>
        feedbackTexts.add(await performAndVerify(tutorial, action));
      const advanceTo = async (completedStepCount) => {
        for (
          let remainingActions = 80;
          remainingActions && tutorial.progress.completedStepCount < completedStepCount;
          remainingActions--
        ) {
          if (tutorial.progress.hasDiverged) await tutorial.restartStep();
          await performAction(() => tutorial.followInstruction());
          // A divergence must be detected at the action that causes it, not at a later instruction.
          expect(tutorial.progress.hasDiverged, formatFailureMessage(tutorial)).toBe(false);
        }
      };
      for (const [completedStepCount, actions] of deviations) {
        await advanceTo(completedStepCount);
        for (const action of actions) await performAction(action);
      }
      await advanceTo(STEP_POSTCONDITIONS[id].length);
      expect(tutorial.progress.isComplete, formatFailureMessage(tutorial)).toBe(true);
    };
    await fc.assert(
      fc.asyncProperty(fc.array(arbitraryDeviation, { minLength: 1, maxLength: 3 }), runScenario),
      {
        unbiased: true,
        seed: Number(process.env.SEED ?? 1),
        numRuns: Number(process.env.SCENARIOS ?? 100),
      },
    );
    expect([...feedbackTexts].join()).toMatch(/left the lesson/);
  });
});

describe("lesson progress", () => {
  test.each(["Brann", "Ogre"])("diverges when %s is allowed Athletics", async (name) => {
    const tutorial = await TutorialDriver.open("initiative");
    await tutorial.callSession("select", [name]);
    await tutorial.callSession("sendChat", "!hk init allow athletics");
    expect(tutorial.progress.feedback).toMatch(
      /left the lesson when a skill for initiative changed/,
    );
    expect(tutorial.progress.instruction).toBeUndefined();
  });

  test("diverges when the GM rolls Athletics for the ogre", async () => {
    const tutorial = await TutorialDriver.open("initiative");
    await tutorial.followUntil(tutorial.progress.lesson.steps.length);
    await tutorial.callSession("switchSeat", "GM");
    await tutorial.callSession("select", ["Ogre"]);
    await tutorial.callSession("sendChat", "!hk init athletics");
    expect(tutorial.progress).toMatchObject({ isComplete: false, hasDiverged: true });
  });

  test("diverges when Acrobatics is allowed instead of Stealth", async () => {
    const tutorial = await TutorialDriver.open("initiative");
    await tutorial.followUntil(4);
    await tutorial.callSession("switchSeat", "GM");
    await tutorial.callSession("select", ["Sable"]);
    await tutorial.callSession("sendChat", "!hk init allow acrobatics");
    expect(tutorial.progress).toMatchObject({ completedStepCount: 3, hasDiverged: true });
  });

  test.each([
    ["dead", "-99"],
    ["dying", "0"],
  ])("does not ask Sable to heal Brann when she is %s", async (_, input) => {
    const tutorial = await TutorialDriver.open("death-saves");
    await tutorial.followUntil(4);
    await tutorial.callSession("switchSeat", "GM");
    await tutorial.callSession("typeInBar", "Sable", input);
    expect(tutorial.progress.instruction).toBeUndefined();
    expect(tutorial.progress.feedback).toContain("Sable's condition changed");
  });

  test("diverges when the hit on Brann also reduces Sable to 0 HP", async () => {
    const tutorial = await TutorialDriver.open("death-saves");
    await tutorial.callSession("select", ["Brann", "Sable"]);
    await tutorial.callSession("sendChat", "!hk damage 25");
    expect(tutorial.progress).toMatchObject({ completedStepCount: 0, hasDiverged: true });
  });

  test("stays diverged after an Undo", async () => {
    const tutorial = await TutorialDriver.open("death-saves");
    await tutorial.callSession("typeInBar", "Brann", "-99");
    const { feedback } = tutorial.progress;
    await tutorial.click("Undo");
    expect(tutorial.progress).toMatchObject({ feedback, hasDiverged: true });
  });

  test.each(["long rest", "short rest"])(
    "accepts a %s on Brann's sheet as his rest",
    async (rest) => {
      const tutorial = await TutorialDriver.open("death-saves");
      await tutorial.followUntil(9);
      expect(readVisibleState(tutorial).Brann.failures).toBe(2);
      await tutorial.callSession("clickSheet", "Brann", rest);
      expect(readVisibleState(tutorial).Brann.failures).toBe(0);
      expect(tutorial.progress.isComplete).toBe(true);
    },
  );

  test("accepts a Hit Die that is typed off Brann's sheet as his rest", async () => {
    const tutorial = await TutorialDriver.open("death-saves");
    await tutorial.followUntil(9);
    await tutorial.callSession("editSheet", "Brann", "hit_dice", 1);
    expect(tutorial.progress).toMatchObject({ isComplete: true, hasDiverged: false });
  });

  test.each([
    [4, "Brann"],
    [6, "Brann"],
    [6, "Sable"],
  ])("continues from step %i after %s's uncounted initiative roll", async (step, hero) => {
    const tutorial = await TutorialDriver.open("initiative");
    await tutorial.followUntil(step);
    await tutorial.callSession("switchSeat", `${hero}'s player`);
    await tutorial.callSession("clickSheet", hero, "initiative");
    expect(readVisibleState(tutorial).chat).toMatch("Not counted");
    await tutorial.followUntil();
    expect(tutorial.progress.isComplete).toBe(true);
  });

  test("does not accept another seat's roll as Sable's", async () => {
    const tutorial = await TutorialDriver.open("last-stand");
    await tutorial.followUntil(6);
    await tutorial.callSession("sendChat", "/roll 4d6+4");
    expect(tutorial.progress).toMatchObject({ completedStepCount: 5, hasDiverged: false });
  });

  test("describes the shield as whole when its DR absorbed all of the damage", async () => {
    const tutorial = await TutorialDriver.open("shield-block");
    await tutorial.callSession("typeInBar", "Brann", "-3");
    await tutorial.followUntil(4);
    expect(tutorial.progress.feedback).toContain("His shield is whole.");
  });

  test("replaces the final feedback when the GM undoes Sable's death", async () => {
    const tutorial = await TutorialDriver.open("last-stand");
    await tutorial.followUntil();
    await tutorial.callSession("switchSeat", "GM");
    await tutorial.click("Undo");
    expect(tutorial.progress.feedback).toContain("The lesson is over");
  });

  test.each([
    ["initiative", 3, "!hk rest short", "a rest ended the call for initiative"],
    ["initiative", 3, "close", "closing the tracker ended the call for initiative"],
    ["initiative", 5, "!hk time 1m", "passing time ended the call for initiative"],
    ["shield-block", 1, "!hk rest long", "a rest ended the fight"],
    ["shield-block", 1, "!shieldblock mute", "Brann's offers to block were muted"],
    ["shield-block", 2, "!hk time 1m", "passing time ended the fight"],
    ["shield-block", 2, "!hk turn", "Brann's turn changed"],
    ["shield-block", 2, "!hk reset", "Brann was reset"],
    ["death-saves", 2, "close", "closing the tracker ended the fight"],
    ["death-saves", 9, "!hk init call", "the GM called for initiative"],
    ["last-stand", 5, "clear", "clearing the tracker ended the fight"],
  ])(
    "reports immediately why %s diverges at step %i after %s",
    async (id, step, input, expectedReason) => {
      const tutorial = await TutorialDriver.open(id);
      await tutorial.followUntil(step);
      await tutorial.callSession("switchSeat", "GM");
      await tutorial.callSession("select", ["Brann"]);
      await tutorial.callSession(input.startsWith("!") ? "sendChat" : "operateTracker", input);
      expect(tutorial.progress.feedback).toContain(expectedReason);
      await tutorial.restartStep();
      await tutorial.followUntil();
    },
  );

  test.each([
    ["initiative", 1, "operateTracker", "open"],
    ["initiative", 1, "sendChat", "!hk init call"],
    ["initiative", 2, "sendChat", "!hk rest short"],
    ["death-saves", 7, "operateTracker", "clear"],
    ["death-saves", 8, "operateTracker", "open"],
  ])("continues %s from step %i after %s %s", async (id, step, ...methodAndArgs) => {
    const tutorial = await TutorialDriver.open(id);
    await tutorial.followUntil(step);
    await tutorial.callSession("switchSeat", "GM");
    await tutorial.callSession(...methodAndArgs);
    await tutorial.followUntil();
    expect(tutorial.progress.isComplete).toBe(true);
  });

  test("diverges when blocking the first hit would destroy the shield", async () => {
    const tutorial = await TutorialDriver.open("shield-block");
    // After the DR of 3, the shield's half of the damage equals its 12 HP.
    await tutorial.callSession("typeInBar", "Brann", "-27");
    expect(tutorial.progress).toMatchObject({ completedStepCount: 0, hasDiverged: true });
  });

  test("targets the mistyped hit after Fix has paged to an earlier hit", async () => {
    const tutorial = await TutorialDriver.open("shield-block");
    await tutorial.followUntil(8);
    await tutorial.click(
      tutorial.buttons.findLast(({ label }) => label.startsWith("Earlier")).label,
    );
    await tutorial.followUntil();
    expect(readVisibleState(tutorial).Brann.hp).toBe(16 - 6);
  });

  test.each(["Wrong number", "Same attack"])(
    "diverges when %s has left Brann dead",
    async (label) => {
      const tutorial = await TutorialDriver.open("shield-block");
      await tutorial.followUntil(8);
      await tutorial.click(label, "60");
      expect(tutorial.progress.feedback).toContain("the hits on Brann changed");
    },
  );

  test("diverges and cites an earlier change when the script refuses the instructed action", async () => {
    const tutorial = await TutorialDriver.open("shield-block");
    await tutorial.followUntil(2);
    await tutorial.callSession("select", ["Brann"]);
    await tutorial.callSession("sendChat", "!hk set proficient no");
    await expect(tutorial.followUntil()).rejects.toThrow(/You did as asked/);
  });

  test("does not diverge when the ogre and the other hero take damage", async () => {
    const tutorial = await TutorialDriver.open("death-saves");
    await tutorial.callSession("typeInBar", "Ogre", "-9");
    await tutorial.callSession("typeInBar", "Sable", "-9");
    expect(tutorial.progress).toMatchObject({ completedStepCount: 0, hasDiverged: false });
  });
});
