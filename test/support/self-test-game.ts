// A game with both scripts, and a GM who does what the self-test's cards say.
import { readFileSync } from "node:fs";
import { parseReportedQuirks } from "../../scripts/self-test-report.ts";
import { GameDriver } from "../../simulator/driver/game-driver.ts";
import { BUILT_SCRIPT, nodeHost } from "../../simulator/driver/node-host.ts";
import { findHandouts } from "./restarts.ts";
import { warmHost } from "./warm-host.ts";

export const SELF_TEST_SCRIPT = readFileSync(
  new URL("../../dist/HardKnocksSelfTest.js", import.meta.url),
  "utf8",
);
export const REPORT_NAME = "HardKnocks self-test";

/** The longest game time between two of the self-test's cards, after which it counts as hung. */
const HANG_TIMEOUT_MS = 10 * 60_000;
const POLL_INTERVAL_MS = 500;

const RESOURCE_2024 = {
  type: "Resource",
  name: "Second Wind",
  value: 1,
  maxValueFormula: { flatValue: 3 },
  recoveryRate: { "Long Rest": { type: "Full" } },
};
const RESOURCE_FIELDS = {
  2014: { hit_dice: [3, 5], lvl1_slots_total: 4, lvl1_slots_expended: 2, class_resource: [1, 3] },
  2024: { hit_dice: 3, hit_dice_max: 5, level: 5, slots: { 1: [2, 4] } },
};

/** Each action is chosen by the prompt's text, and takes its numbers from that text. */
const GM_ACTIONS = [
  [/Open the turn tracker/, ({ game }) => (game.tracker.open = game.openPageId)],
  [/click Next twice/, (setup) => clickTwice(setup, "stepForward")],
  [/Back arrow twice/, (setup) => clickTwice(setup, "stepBack")],
  [/Close the turn tracker/, ({ game }) => (game.tracker.open = false)],
  [
    /Type (-\d+) into bar (\d)/,
    ({ game, brann }, [, entry, bar]) => game.typeInBar(brann.token, entry, Number(bar)),
  ],
  [/roll one death save/, (setup) => clickSheet(setup, "death save", {}, setup.deathSaveFace)],
  [
    /first empty death save success box/,
    ({ game, brann }) =>
      game.editSheet(brann.character, `deathsave_succ${brann.deathSaveBoxes.successes + 1}`, "on"),
  ],
  [/click Initiative/, (setup) => clickSheet(setup, "initiative", { token: setup.brann.token })],
  [
    /Take (\d+) damage/,
    (setup, [, amount]) => clickSheet(setup, "damage box", { amount: Number(amount) }),
  ],
  [/take a short rest/, (setup) => clickSheet(setup, "short rest")],
  [
    /lower Hit Dice from \d+ to (\d+)/,
    ({ game, brann }, [, count]) => game.editSheet(brann.character, "hit_dice", Number(count)),
  ],
  [/Give it (\d+)/, (setup, [, answer], card) => clickButton(setup, card, "Ask me", { answer })],
  [/restart the sandbox/, ({ game }) => game.start()],
];

async function clickTwice({ game }, method) {
  game.tracker[method]();
  await game.wait(700);
  game.tracker[method]();
}

function clickSheet({ driver, game, gm, brann }, button, options = {}, face = undefined) {
  if (face) driver.queueDice(face);
  game.clickSheet(gm, brann.character, button, options);
}

export function clickButton({ game, gm }, card, label, { answer, player = gm } = {}) {
  const { command } = card.buttons.find((button) => button.label === label);
  game.chat.click(player, command, { answer: () => answer });
}

export function performPromptedAction(setup, card) {
  const [pattern, action] = GM_ACTIONS.find(([candidate]) => candidate.test(card.text));
  return action(setup, pattern.exec(card.text), card);
}

export const skipPrompt = (setup, card) => clickButton(setup, card, "Skip");

/** Brann is the spare hero, and has a second token on another page. Sable is another hero. */
export async function createSelfTestGame({
  sheet = 2014,
  quirks,
  settings,
  scripts,
  sandboxVersion,
  deathSaveFace = 12,
  sable: sableOptions,
  ...heroOptions
} = {}) {
  const driver = new GameDriver({
    sheet,
    quirks,
    sandboxVersion,
    scripts: scripts ?? [BUILT_SCRIPT, SELF_TEST_SCRIPT],
    host: scripts || process.env.COLD ? nodeHost : warmHost,
  });
  const { game, gm, ann, bo } = driver;
  const brann = driver.addHero({
    ...RESOURCE_FIELDS[sheet],
    ac: 18,
    spell_save_dc: 14,
    wisdom_mod: 3,
    dexterity_mod: 1,
    ...heroOptions,
  });
  brann.sheet2024?.updateStore(
    ({ integrants }) => (integrants.integrants.resource = RESOURCE_2024),
  );
  const { id: otherPageId } = game.create("page", { name: "Camp" });
  driver.addToken(brann, { ...game.getLinkedTokenProps(brann.character), _pageid: otherPageId });
  const sable = driver.addHero({ name: "Sable", hp: 20, max: 24, player: bo, ...sableOptions });
  const goblin = driver.addMonster();
  await driver.start(settings);
  return { driver, game, gm, ann, bo, brann, sable, goblin, deathSaveFace, readMessageCount: 0 };
}

export const isPromptCard = ({ text }) => text.startsWith("Self-test: Your turn");
export const isResultCard = ({ text }) => /^Self-test\n\d+ PASS/.test(text);

/** Advances the clock to the next unread message that satisfies `predicate`, and returns it. */
export async function waitForCard(setup, predicate) {
  const { game } = setup;
  for (let elapsedMs = 0; elapsedMs < HANG_TIMEOUT_MS; elapsedMs += POLL_INTERVAL_MS) {
    while (setup.readMessageCount < game.chat.log.length) {
      const message = game.chat.log[setup.readMessageCount++];
      if (predicate(message)) return message;
    }
    await game.wait(POLL_INTERVAL_MS);
  }
  throw new Error(`The self-test hangs after:\n${game.chat.log.at(-1).text}`);
}

/** Types the command and clicks Start. */
export async function startSelfTest(setup) {
  const { driver, game, gm, brann } = setup;
  const { messages } = await driver.sendChat(gm, "!hk-selftest", brann);
  setup.readMessageCount = game.chat.log.length;
  clickButton(setup, messages[0], "Start");
}

/** Passes each prompt to `handlePrompt` until the result card, and returns the report. */
export async function finishSelfTest(setup, handlePrompt = performPromptedAction) {
  const waitForNextCard = () =>
    waitForCard(setup, (card) => isPromptCard(card) || isResultCard(card));
  for (let card = await waitForNextCard(); isPromptCard(card); card = await waitForNextCard()) {
    await setup.game.wait(1000);
    await handlePrompt(setup, card);
  }
  return readReport(setup.game);
}

export async function runSelfTest(setup, handlePrompt) {
  await startSelfTest(setup);
  return finishSelfTest(setup, handlePrompt);
}

/** Returns a prompt handler that does as asked, except at the prompt that matches `pattern`. */
export const atPrompt = (pattern, handlePrompt) => (setup, card) =>
  (pattern.test(card.text) ? handlePrompt : performPromptedAction)(setup, card);

const toPlainText = (html) =>
  html
    .replace(/<br>|<\/(pre|p|h\d|tr)>/g, "\n")
    .replace(/<[^>]*>/g, "")
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

export function readReport(game) {
  const { notes } = findHandouts(game, REPORT_NAME)[0].props;
  const rows = [...notes.matchAll(/<tr><td>(.*?)<\/td><td>(.*?)<\/td><td>(.*?)<\/td>/g)].map(
    (match) => match.slice(1).map(toPlainText),
  );
  const getDetailsByTitle = (expectedOutcome) =>
    Object.fromEntries(
      rows.filter(([outcome]) => outcome === expectedOutcome).map((row) => row.slice(1)),
    );
  return {
    text: toPlainText(notes),
    passed: Object.keys(getDetailsByTitle("PASS")),
    failed: getDetailsByTitle("FAIL"),
    skipped: getDetailsByTitle("SKIPPED"),
    ...parseReportedQuirks(notes),
  };
}

export const omitKeys = (object, ...keys) =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));

/** HardKnocks stores these when it first loads a hero, or when any turn or rest passes. */
const INCIDENTAL_CREATURE_FIELDS = ["rule", "hp", "maxHp", "tempHp", "rest", "latestTurn"];

/** What a user can see of `hero`, and its stored state, which includes what `status` omits. */
async function snapshotHero(game, hero, { includesStoredState }) {
  const store = hero.sheet2024?.store;
  const storedCreature = game.state.HardKnocks?.creatures[hero.character.id]?.creature ?? {};
  const storedState = omitKeys(storedCreature, ...INCIDENTAL_CREATURE_FIELDS);
  const tokens = game
    .getAll("graphic")
    .filter(({ props }) => props.represents === hero.character.id);
  return {
    ...(includesStoredState && { ...(await hero.getStatus()), storedState }),
    tokens: tokens.map(({ props }) => [
      Number(props.bar1_value),
      includesStoredState && props.bar2_value,
      props.statusmarkers,
    ]),
    sheet: [hero.sheetHp, hero.tempHp || 0, hero.ac, hero.spellDc, hero.hitDice, hero.spellSlots],
    deathSaveBoxes: hero.deathSaveBoxes,
    areBoxesOpen: !!store?.hitpoints.deathSaves?.open,
    resource: store
      ? store.integrants.integrants.resource?.value
      : hero.readField("class_resource"),
  };
}

/** All that a run must put back. Without `includesStoredState`, only what Roll20 itself holds. */
export async function snapshotGame({ game, brann, sable }, { includesStoredState = true } = {}) {
  const { turnorder, initiativepage } = game.campaign.props;
  return structuredClone({
    brann: await snapshotHero(game, brann, { includesStoredState }),
    tracker: { turnorder, initiativepage },
    hasProbeAttribute: !!game.findAttribute(brann.character.id, "hardknocks_self_test"),
    ...(includesStoredState && {
      sable: await snapshotHero(game, sable, { includesStoredState }),
      settings: game.state.HardKnocks.settings,
      stateKeys: Object.keys(game.state),
    }),
  });
}

/**
 * A game in mid-campaign under `rule`. Both heroes have been down twice, and so carry failures or
 * have lost Death Saves. Brann has a damaged shield, temporary HP, Prone and a marker of the GM's.
 */
export async function createCampaignGame({ rule = "additional", settings, ...options } = {}) {
  const setup = await createSelfTestGame({
    shield: "Wooden Shield",
    settings: { "death-rule": rule, ...settings },
    ...options,
  });
  const { driver, game, brann, sable, goblin } = setup;
  for (const hero of [brann, sable, brann, sable]) {
    await hero.sendAsGm(`!hk damage ${hero.bar}`);
    await hero.sendAsGm("!deathsave --roll 2 --bonus -5");
    await hero.sendAsGm("!hk heal 20");
  }
  await brann.sendAsGm("!shieldblock 9 --new");
  await brann.editSheet("hp_temp", 2);
  await driver.runAndSettle(() =>
    game.edit(brann.token, { statusmarkers: ["blue@3", ...brann.markers].join() }),
  );
  await driver.openTracker(goblin, sable, brann);
  await driver.runAndSettle(() => (game.tracker.open = false));
  return setup;
}
