// Generators of chat input for random games. The lists are literal, so that they do not depend on
// the build.

const splitWords = (text) => text.trim().split(/\s+/);

export const SKILLS = splitWords(`acrobatics animal_handling arcana athletics deception history
  insight intimidation investigation medicine nature perception performance persuasion religion
  sleight_of_hand stealth survival`);

/** A value that is repeated has a higher probability. */
export const SETTING_VALUES = Object.fromEntries(
  Object.entries({
    "death-rule": `${"additional last-stand ".repeat(5)} standard off`,
    saves: "3 3 3 1 1 0 0 2 4 5 6",
    "immediate-save": "4 3",
    healing: "add add from-zero",
    "save-dc": "10 10 10 14 2 20",
    "check-dc": "12 12 8 2 20",
    rolls: "ask ask auto",
    "secret-saves": "off off off on blind",
    "shield-block": `${"on ".repeat(12)} off`,
    "block-offers": "on on on all all off",
    initiative: `${"on ".repeat(12)} off`,
    "temp-hp": "on on on on off",
    "mark-monsters": "on on on off",
    "odd-point": "wielder shield",
    "hp-bar": `${"1 ".repeat(30)} 2 3 4`,
    "shield-bar": "none none none none 1 2 3 4",
    "marker-downed": "pummeled pummeled none red",
    "marker-failures": "skull skull none blue",
  }).map(([key, values]) => [key, splitWords(values)]),
);

/** `<name>` is a placeholder: see `expandTemplate`. Templates are separated by `;` or a newline. */
const splitTemplates = (text) => text.trim().split(/\s*[;\n]\s*/);

export const COMMAND_TEMPLATES = {
  deathSave: splitTemplates(`
    !deathsave; !deathsave <d20>; !deathsave <d20>; !deathsave <d20>
    !deathsave medicine <id> <d20>; !deathsave medicine <id>; !deathsave passaway
    !deathsave stabilize; !deathsave playout; !deathsave kill; !deathsave resurrect
    !deathsave resurrect <n>`),
  shield: splitTemplates(`
    !shieldblock; !shieldblock; !shieldblock <n>; !shieldblock <n> --new; !shieldblock --force
    !shieldblock <n> --new --resist; !shieldblock 45 --new --force; !shieldblock --resist
    !hk shield; !hk shield; !shieldblock repair; !shieldblock repair whole; !shieldblock unequip
    !shieldblock equip <material>; !shieldblock equip <material> --dr <n> --hp <n> --tool mason`),
  initiative: splitTemplates(`
    !hk init; !hk init <d20>; !hk init <skill>; !hk init --group; !hk init call
    !hk init allow <skill>`),
  correction: splitTemplates(`
    !hk fix; !hk fix; !hk fix; !hk fix; !hk fix; !hk fix; !hk undo; !hk undo; !hk undo
    !hk fix half; !hk fix half <n>; !hk fix same; !hk subtracted; !hk fix rested; !hk fix up
    !hk fix never-down; !hk correct; !hk correct <n>; !hk correct --damage <n>
    !hk correct --healing <n>; !deathsave stayup; !deathsave knockout; !deathsave crit
    !deathsave advantage; !deathsave disadvantage; !deathsave exhausted; !deathsave add <n>
    !deathsave add 1d4; !deathsave reroll; !deathsave reroll <d20>; !deathsave same
    !deathsave late; !deathsave late <d20>`),
  hitPoints: splitTemplates(`
    !hk damage <n>; !hk damage <n> --crit; !hk damage [[2d6+3]]; !hk damage 200; !hk heal <n>
    !hk heal <n>; !hk set hp <n>; !hk set hp -3; !hk set hp 0; !hk set <count> <small>
    !hk set <count> <small>; !hk set shield-hp <n>; !hk set role hero; !hk set role monster
    !hk set proficient <yesNo>; !hk set tools <yesNo>; !hk reset; !hk reset --all`),
  time: splitTemplates(`
    !hk rest short; !hk rest long; !hk rest short --hit-dice; !hk rest short --party
    !hk rest long --party; !hk time <n>s; !hk time <n>m; !hk time <small>h; !hk turn; !hk turn
    !hk turn --next`),
  administration: splitTemplates(`
    !hk; !hk menu; !hardknocks; !hk status; !hk status; !hk status; !hk status; !hk help
    !hk --help; !hk config; !hk settings; !hk config <setting>; !hk config <setting>; !hk check
    !hk actions; !hk backup; !hk backup; !hk restore; !hk restore; !hk restore HardKnocks backup
    !hk restore Missing; !hk trace on; !hk trace off`),
};

const INVALID_ARGUMENTS = [
  ...splitWords(`banana 0 -1 1.5 10000 1d 1d0 9999h <b>&"x" --banana --adv --dis --crit --new --all
    --group --force --ids --roll --bonus --damage --help`),
  ...["--roll 21", "--bonus 100", "--bonus x", "--ids missing", "--hit 1", "--change 1"],
  ...["--allow 1", "--dr -1", "--hp 0", "1 2 3", "x".repeat(8001)],
];

function expandTemplate(template, random, ids) {
  const createSetting = (key) => `${key} ${random.pick(SETTING_VALUES[key])}`;
  const generators = {
    n: () => random.integer(1, 24),
    small: () => random.integer(0, 3),
    id: () => random.pick(ids),
    skill: () => random.pick(SKILLS),
    material: () => random.pick(["wood", "metal", "other"]),
    count: () => random.pick(["saves", "carried", "successes", "failures"]),
    yesNo: () => random.pick(["yes", "no"]),
    setting: () => createSetting(random.pick(Object.keys(SETTING_VALUES))),
    d20: () =>
      random.pick([
        ...["--adv", "--dis", "--bonus 1d4", "--bonus -2", "--roll 1", "--roll 20"],
        ...[`--roll ${random.integer(2, 19)}`, "--roll [[1d20]]"],
      ]),
  };
  return template.replace(/<(\w+)>/g, (_, name) => generators[name]());
}

/** `group` is a key of `COMMAND_TEMPLATES`, and `ids` are the tokens that a command may name. */
export function generateCommand(random, group, ids) {
  return expandTemplate(random.pick(COMMAND_TEMPLATES[group]), random, ids);
}

/** Truncates or extends `command`, or replaces a word of it. Most results are invalid. */
export function mutateCommand(random, command) {
  const words = command.split(" ");
  const argument = random.pick(INVALID_ARGUMENTS);
  return random
    .pick([
      [...words, argument],
      [...words, argument],
      words.slice(0, Math.max(1, words.length - 1)),
      words.length > 1 ? words.with(-1, argument) : words,
      words.length > 1 ? words.with(random.integer(1, words.length - 1), argument) : words,
      words.map((word) => `${word.toUpperCase()} `),
    ])
    .join(" ");
}
