// Applies random actions to the script and to the model, and compares the two after each.
import * as fc from "fast-check";
import { nodeHost } from "../../../simulator/driver/node-host.ts";
import { QUIRKS } from "../../../simulator/roll20/quirks.ts";
import { OPERATIONS } from "./operations/index.ts";
import { HEROES, Party } from "./party.ts";
import { ScriptDriver } from "./script-driver.ts";

const ACTION_INTERVAL_MS = 12_000;

const pick = (...values) => fc.constantFrom(...values);

const arbitraryEnvironment = fc.record({
  rule: pick("additional", "last-stand", "last-stand", "additional", "standard"),
  saves: pick(3, 0, 1, 2, 6),
  immediateSave: pick(4, 3),
  healing: pick("add", "add", "from-zero"),
  rolls: pick("ask", "ask", "ask", "auto"),
  overheal: pick("off", "on"),
  oddPoint: pick("wielder", "shield"),
  defaultD20: fc.integer({ min: 1, max: 20 }),
  invertedQuirks: fc.subarray(Object.keys(QUIRKS)),
});

const WEIGHTED_NAMES = Object.entries(OPERATIONS).flatMap(([name, { weight = 1 }]) =>
  Array(weight).fill(name),
);
const WEIGHTED_AMOUNTS = Array.from({ length: 45 }, (_, index) =>
  Array(index < 14 ? 8 : 1).fill(index + 1),
).flat();

/** An operation's name, a hero's index, an amount and a d20. Each operation uses those it needs. */
const arbitraryAction = fc.tuple(
  pick(...WEIGHTED_NAMES),
  fc.nat(HEROES.length - 1),
  pick(...WEIGHTED_AMOUNTS),
  fc.integer({ min: 1, max: 20 }),
);

const arbitraryScenario = fc.tuple(
  arbitraryEnvironment,
  fc.array(arbitraryAction, { maxLength: 900, size: "max" }),
);

/** Creates an operation's context. Only the drivers give access to the script. */
function createContext(party, scriptDriver, [, heroIndex, amount, face]) {
  const record = party.records[heroIndex];
  return {
    party,
    scriptDriver,
    heroIndex,
    amount,
    face,
    record,
    hero: record.hero,
    sheet: HEROES[heroIndex].sheet,
    displayedHp: party.getExpectedState(heroIndex).bar,
    ally: party.records[1 - heroIndex].hero,
    heroDriver: scriptDriver.heroDrivers[heroIndex],
    allyDriver: scriptDriver.heroDrivers[1 - heroIndex],
  };
}

async function listDifferences(party, scriptDriver) {
  const lines = [];
  for (const [heroIndex, { name }] of HEROES.entries()) {
    const expected = party.getExpectedState(heroIndex);
    const actual = await scriptDriver.getActualState(heroIndex);
    for (const key in expected)
      if (expected[key] !== undefined && actual[key] !== expected[key])
        lines.push(`${name}'s ${key} is ${actual[key]}, and should be ${expected[key]}`);
  }
  return lines;
}

/**
 * Throws at the first difference. `onApplied` receives each action whose precondition held, the
 * script's output and the model's party.
 */
export async function runScenario([environment, actions], { onApplied, ...options } = {}) {
  const scriptDriver = await ScriptDriver.create(environment, options);
  const party = new Party(environment);
  for (const action of actions) {
    if (party.isPermanentlyDead) return;
    const operation = OPERATIONS[action[0]];
    const context = createContext(party, scriptDriver, action);
    if (operation.precondition && !operation.precondition(context)) continue;
    const { output, missingLabel } = await scriptDriver.runAction(
      () => operation.applyToScript(context),
      ACTION_INTERVAL_MS,
    );
    operation.applyToModel(context);
    onApplied?.(action, output, party);
    if (missingLabel) throw new Error(`In ${action[0]}: there is no button "${missingLabel}".`);
    const lines = await listDifferences(party, scriptDriver);
    if (lines.length) throw new Error(`After ${action[0]}: ${lines.join("; ")}.`);
  }
}

/** Removes actions and inverted quirks for as long as `scenario` still fails. */
async function shrinkScenario(scenario, options) {
  const isFailing = (candidate) =>
    runScenario(candidate, options).then(
      () => false,
      () => true,
    );
  async function minimizeList(items, createScenario) {
    for (let chunkSize = items.length; chunkSize >= 1; chunkSize >>= 1) {
      for (let index = items.length - chunkSize; index >= 0; index -= chunkSize) {
        const subset = items.toSpliced(index, chunkSize);
        if (await isFailing(createScenario(subset))) items = subset;
      }
    }
    return items;
  }
  let [environment, actions] = scenario;
  for (let previousLength = Infinity; actions.length < previousLength;) {
    previousLength = actions.length;
    actions = await minimizeList(actions, (subset) => [environment, subset]);
    const invertedQuirks = await minimizeList(environment.invertedQuirks, (subset) => [
      { ...environment, invertedQuirks: subset },
      actions,
    ]);
    environment = { ...environment, invertedQuirks };
  }
  return [environment, actions];
}

/** Formats each action of `scenario`, the script's output, and the final error. */
export async function formatTranscript(scenario, script) {
  const lines = [];
  const onApplied = ([name, heroIndex, amount, face], output) =>
    lines.push(
      `${name} (${HEROES[heroIndex].name}, amount ${amount}, d20 ${face})`,
      ...output.messages.map((message) => `    ${message.lines.join(" | ")}`),
    );
  await runScenario(scenario, { script, host: nodeHost, onApplied }).catch(({ message }) =>
    lines.push(message),
  );
  return [...lines, `REPLAY='${JSON.stringify(scenario)}' npm run soak:model`].join("\n");
}

/** Runs `numRuns` scenarios. Throws the transcript of the first that fails, after shrinking it. */
export async function checkAgainstModel({ seed, firstIndex = 0, numRuns, script, onApplied }) {
  for (let scenarioIndex = firstIndex; scenarioIndex < firstIndex + numRuns; scenarioIndex++) {
    const [scenario] = await fc.sample(arbitraryScenario, {
      seed: seed * 1_000_003 + scenarioIndex,
      numRuns: 1,
      unbiased: true,
    });
    try {
      await runScenario(scenario, { script, onApplied });
    } catch (cause) {
      throw new Error(await formatTranscript(await shrinkScenario(scenario, { script }), script), {
        cause,
      });
    }
  }
}
