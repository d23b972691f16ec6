// The invariants that must hold after every action of a random scenario.
import assert from "node:assert/strict";

const HIDDEN_NAME_PATTERN = /Goblin|Lurker/;

const usesDeathSaves = (rule) => rule === "standard" || rule === "additional";

function getMinimumHp(rule, maxHp) {
  if (usesDeathSaves(rule)) return 0;
  return rule === "last-stand" ? -maxHp : -Infinity;
}

function checkRanges(rule, status, label) {
  const { hp, maxHp, condition, successes, failures, carried, saves, shield } = status;
  const assertInRange = (value, minimum, maximum) =>
    assert.ok(Number.isInteger(value) && value >= minimum && value <= maximum, label);
  assertInRange(hp, getMinimumHp(rule, maxHp), Infinity);
  for (const count of [successes, failures]) assertInRange(count, 0, condition === "dead" ? 3 : 2);
  assertInRange(carried, 0, 2);
  assertInRange(saves, 0, 6);
  if (shield) assertInRange(shield.hp, 0, shield.maxHp);
  // A monster that is first read at 0 HP is up, since some GMs count damage up from 0.
  const isUnhurt = rule === "monster" && hp === 0 && condition === "up";
  if (rule !== "off" && condition !== "last-stand" && !isUnhurt)
    assert.equal(hp > 0, ["up", "waking", "spent"].includes(condition), label);
}

/** Excludes the Last Stand's aura and prone, which `status` does not determine. */
function getExpectedMarkers(rule, status, { isSecret }) {
  const { hp, condition, successes, failures, carried, saves, shield } = status;
  const isDown = rule === "last-stand" && hp <= 0 && condition !== "dead";
  const formatCountedMarker = (tag, count) => !isSecret && count > 0 && `${tag}@${count}`;
  const expected = [
    condition === "dead" && "dead",
    ["dying", "stable", "waking"].includes(condition) && "sleepy",
    condition === "stable" && "chained-heart",
    ["spent", "fading"].includes(condition) && "death-zone",
    condition === "dying" && [
      formatCountedMarker("skull", failures),
      formatCountedMarker("angel-outfit", successes),
    ],
    condition === "up" && formatCountedMarker("broken-heart", carried),
    isDown && ["pummeled", formatCountedMarker("half-heart", saves)],
    shield?.hp < shield?.maxHp && (shield.hp ? "broken-shield" : "edge-crack"),
  ];

  return expected.flat().filter(Boolean).sort();
}

function checkMarkers(markers, expected, { condition }, label) {
  const hasAura = markers.some((tag) => /^aura@[12]$/.test(tag));
  assert.equal(hasAura, condition === "last-stand", `aura of ${label}`);
  const otherMarkers = markers.filter((tag) => !/^(aura|back-pain)/.test(tag));
  assert.deepEqual(otherMarkers.sort(), expected, `markers of ${label}`);
}

function getExpectedBoxes(rule, { condition, successes, failures, carried, saves }) {
  if (usesDeathSaves(rule)) return { successes, failures: condition === "up" ? carried : failures };
  if (rule !== "last-stand") return undefined;
  return { successes: Math.max(0, 3 - saves), failures: Math.min(3, 6 - saves) };
}

function checkDisplayedHp(scenario, creature, hp, label) {
  const isLinked = Boolean(creature.token.props.bar1_link);
  const expectedHp = isLinked && creature.sheet2024 ? Math.max(0, hp) : hp;
  for (const { bar } of scenario.getTokens(creature))
    if (!Number.isNaN(bar)) assert.equal(bar, expectedHp, `bar of ${label}`);
  if (isLinked && creature.readField("hp") !== "x")
    assert.equal(Number(creature.readField("hp")), expectedHp, `sheet of ${label}`);
}

function checkMarkersAndBoxes(scenario, creature, { rule, status, stored, label }) {
  const secretSaves = scenario.game.state.HardKnocks.settings["secret-saves"];
  const apparentStatus = stored.unrevealed ? { ...status, condition: "dying" } : status;
  const isSecret = stored.secret || stored.unrevealed || secretSaves !== "off";
  const expected = getExpectedMarkers(rule, apparentStatus, { isSecret });
  for (const { markers } of scenario.getTokens(creature))
    checkMarkers(markers, expected, status, label);
  const isBlind =
    secretSaves === "blind" && usesDeathSaves(rule) && apparentStatus.condition === "dying";
  const boxes = getExpectedBoxes(
    rule,
    isBlind ? { ...status, condition: "up", successes: 0 } : status,
  );
  if (boxes) assert.deepEqual(creature.deathSaveBoxes, boxes, `boxes of ${label}`);
}

function checkCreature(scenario, creature, status) {
  const { settings } = scenario.game.state.HardKnocks;
  const { role, hp } = status;
  const rule = role === "monster" ? "monster" : settings["death-rule"];
  const label = `${creature.token.props.name} ${JSON.stringify(status)}`;
  checkRanges(rule, status, label);

  const stored = scenario.getStoredRecord(creature)?.creature ?? {};
  const isManaged = Boolean(stored.rule);
  // Startup ignores an unmanaged monster, whatever its bar holds.
  if (!isManaged && role === "monster" && creature.bar < 0) return;
  checkDisplayedHp(scenario, creature, hp, label);

  // A creature that was reset has no markers or boxes until it is managed again.
  if (!isManaged && (role === "hero" || !creature.markers.length)) return;
  checkMarkersAndBoxes(scenario, creature, { rule, status, stored, label });
}

/** Checks that each of `statuses` is in range, and that the tokens and sheet show it. */
export function checkCreatures(scenario, statuses) {
  scenario.creatures.forEach((creature, index) =>
    checkCreature(scenario, creature, statuses[index]),
  );
}

function hasOnlyFiniteNumbers(data) {
  if (typeof data === "number") return Number.isFinite(data);
  if (typeof data === "object")
    for (const key in data) if (!hasOnlyFiniteNumbers(data[key])) return false;
  return true;
}

/**
 * The number of change events that these actions raise, one per field. A roll that sets a tracker
 * row or the HP also raises two.
 */
const EVENT_COUNTS = { rest: 3, "beyond20-hp": 2 };

const isLongRestPrompt = ({ buttons }) => buttons.length === 1 && buttons[0].label === "Long rest";

function checkMessages({ driver }, action, output) {
  const { text } = output;
  const eventCount =
    EVENT_COUNTS[action.type] ?? (["initiative", "death save"].includes(action.button) ? 2 : 1);
  // The prompt for a missed long rest is an event of its own, since it waits for the Hit Dice.
  const audiences = output.messages.map(
    (message) => `${message.recipients} ${isLongRestPrompt(message)}`,
  );
  for (const audience of audiences) {
    const messageCount = audiences.filter((candidate) => candidate === audience).length;
    assert.ok(messageCount <= eventCount, `one message per audience:\n${text}`);
  }
  for (const { html } of output.messages) assert.ok(html.length <= 20_000, "a message is too long");
  assert.doesNotMatch(text, /undefined|NaN|\[object|by hand\n|kept aside/);
  if (!HIDDEN_NAME_PATTERN.test(text)) return;
  for (const player of [driver.ann, driver.bo])
    assert.doesNotMatch(output.getTextFor(player), HIDDEN_NAME_PATTERN);
}

const hasUnrevealedOutcome = (scenario, creature) =>
  scenario.getStoredRecord(creature)?.creature.unrevealed;

/** Checks that `output` shows an unrevealed outcome to no player but the creature's own. */
function checkSecrets(scenario, output) {
  const { ann, bo } = scenario.driver;
  for (const creature of scenario.creatures) {
    if (!hasUnrevealedOutcome(scenario, creature)) continue;
    const otherPlayer = creature.player === ann ? bo : ann;
    const outcomePattern = `^${creature.token.props.name}\\b.*\\b(dead|stable|Dies)\\b`;
    assert.doesNotMatch(
      output.getTextFor(otherPlayer),
      new RegExp(outcomePattern, "im"),
      "a secret has leaked",
    );
  }
}

function checkOutage(scenario, action, text, { before, after }) {
  assert.deepEqual(scenario.game.dice.history, [], "nothing is rolled at start-up");
  if (!action.edits?.length) {
    assert.deepEqual(after, before, `a ${action.type} changes nothing`);
    if (action.type !== "rollback") assert.equal(text, "", `a ${action.type} sends no message`);
  } else if (!action.edits.some(({ field }) => field?.startsWith("deathsave"))) {
    const deaths = after.filter(
      ({ role, condition }, index) =>
        role === "hero" && condition === "dead" && before[index].condition !== "dead",
    );
    assert.deepEqual(deaths, [], "no hero dies of an edit made during an outage");
  }
}

/** `before` and `after` are the statuses of all creatures. */
export function checkAction(scenario, action, output, { before, after }) {
  const { text } = output;
  assert.ok(hasOnlyFiniteNumbers(scenario.game.state), "a number that is not finite is stored");
  checkMessages(scenario, action, output);
  checkSecrets(scenario, output);
  if (["restart", "copy", "rollback", "outage"].includes(action.type))
    checkOutage(scenario, action, text, { before, after });

  const player = action.sender !== "gm" && scenario.driver[action.sender];
  // Medicine targets another creature.
  const command = action.type === "button" ? scenario.clickedCommand : action.text;
  if (!player || command?.startsWith("!deathsave medicine")) return;
  const hasTriedMedicine = (creature) =>
    creature.player === player && text.includes(`${creature.token.props.name} tries Medicine`);
  if (command?.startsWith("!deathsave add") && scenario.creatures.some(hasTriedMedicine)) return;
  const isRequest = /^Request$/m.test(text);
  scenario.creatures.forEach((creature, index) => {
    if (creature.player === player && !isRequest) return;
    const message = isRequest ? "a request changes nothing" : "a player changes only their own";
    assert.deepEqual(after[index], before[index], message);
  });
}

/**
 * Applies `actions` and then a restart, and checks every invariant after each. Returns the
 * conditions that occurred.
 */
export async function runWithInvariants(scenario, actions) {
  const coveredConditions = new Set();
  let before = await scenario.getStatuses();
  for (const action of [...actions, { type: "restart" }]) {
    const hadTextInBar = scenario.creatures.map(({ bar }) => Number.isNaN(bar));
    const output = await scenario.applyAction(action);
    const after = await scenario.getStatuses();
    // An older state may hold the HP that text in a monster's bar has overwritten.
    if (action.type === "rollback")
      before = before.map((status, index) => (hadTextInBar[index] ? after[index] : status));
    checkAction(scenario, action, output, { before, after });
    checkCreatures(scenario, after);
    after.forEach(({ condition }, index) =>
      coveredConditions.add(
        hasUnrevealedOutcome(scenario, scenario.creatures[index])
          ? `secretly ${condition}`
          : condition,
      ),
    );
    before = after;
  }
  return coveredConditions;
}
