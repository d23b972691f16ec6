// Stubs of other scripts. Each has only the hooks and behaviour that affect HardKnocks.

export const createCommandSource = (name, body) => `
  on("chat:message", (message) => {
    const [commandName, ...args] = message.content.split(" ");
    if (message.type !== "api" || commandName !== "${name}") return;
    const tokens = (message.selected || []).map(({ _id }) => getObj("graphic", _id));
    const copy = (object) => JSON.parse(JSON.stringify(object));
    ${body}
  });`;

const createScriptSource = (name, members, body, modifier = "") =>
  `const ${name} = (${modifier}() => { const observers = []; ${body} return { ${members} }; })();`;

const TOKEN_CHANGE_HOOK = "ObserveTokenChange: (observer) => observers.push(observer)";
const REGISTER_OBSERVER_HOOK = `registerObserver: (event, observer) => event === "change" && observers.push(observer)`;

const createDamageCommandSource = (writeStatement) =>
  createCommandSource(
    "!hurt",
    `for (const token of tokens) {
      const prev = copy(token);
      const hp = Number(token.get("bar1_value")) - Number(args[0]);
      ${writeStatement}
      observers.forEach((observer) => observer(token, prev));
    }`,
  );
const BAR_DAMAGE_COMMAND = createDamageCommandSource(`token.set("bar1_value", hp);`);

/** Each handles `!hurt N` by subtracting N HP from the selected tokens, as its real script does. */
export const DAMAGE_SCRIPT_STUBS = {
  TokenMod: createScriptSource(
    "TokenMod",
    TOKEN_CHANGE_HOOK,
    createDamageCommandSource(`
      const attribute = getObj("attribute", token.get("bar1_link"));
      if (attribute) attribute.setWithWorker({ current: hp });
      else token.set("bar1_value", hp);
      if (token.get("bar1_link") === "hp") setComputed({ characterId: token.get("represents"), property: "hp", args: [hp] });`),
  ),
  ApplyDamage: createScriptSource("ApplyDamage", REGISTER_OBSERVER_HOOK, BAR_DAMAGE_COMMAND),
  ScriptCards: createScriptSource("ScriptCards", TOKEN_CHANGE_HOOK, BAR_DAMAGE_COMMAND, "async "),
  ...Object.fromEntries(
    ["SmartAoE", "DeathTracker", "StatusInfo", "CombatMaster"].map((name) => [
      name,
      createScriptSource(name, TOKEN_CHANGE_HOOK, BAR_DAMAGE_COMMAND),
    ]),
  ),
};

/** As in version 2, its observers receive a proxy of the attribute that has no id. */
export const CHAT_SET_ATTR_STUB = createScriptSource(
  "ChatSetAttr",
  REGISTER_OBSERVER_HOOK,
  createCommandSource(
    "!setattr",
    `const [attribute] = findObjs({ type: "attribute", characterid: tokens[0].get("represents"), name: args[0] });
    const prev = copy(attribute);
    attribute.set("current", args[1]);
    observers.forEach((observer) => observer({ get: (name) => attribute.get(name) }, prev));`,
  ),
);

const ROTATE_SOURCE = `const rotate = () => {
  const [top, ...rest] = JSON.parse(Campaign().get("turnorder"));
  Campaign().set("turnorder", JSON.stringify([...rest, top]));
  if (isSkipped(rest[0])) rotate();
};
const isSkipped = (row) => row && (row.pr === -1 || getObj("graphic", row.id)?.get("layer") === "gmlayer");`;

export const GROUP_INITIATIVE_STUB = createScriptSource(
  "GroupInitiative",
  "ObserveTurnOrderChange: (observer) => observers.push(observer)",
  `${ROTATE_SOURCE} state.rotate = () => { rotate(); observers.forEach((observer) => observer("[]", "[]")); };`,
);

/** Advances the turn on `!eot`, and skips its own row and tokens on the GM layer. */
export const TURN_MARKER_STUB = createScriptSource(
  "TurnMarker",
  "",
  `${ROTATE_SOURCE} Array.prototype.rotate = () => {};
  ${createCommandSource("!eot", "rotate();")} ${createCommandSource("!cmaster", "setTimeout(rotate, 250);")}
  on("ready", () => on("change:campaign:turnorder", () => isSkipped(JSON.parse(Campaign().get("turnorder"))[0]) && rotate()));`,
);

/** Ticks a box for each death save rolled on a sheet, and gives 1 HP on a natural 20. */
export const OGL_COMPANION_STUB = `
  state.FifthEditionOGLbyRoll20 = state.FifthEditionOGLbyRoll20 || { deathsavetracking: "on" };
  ${createCommandSource("!deathsavetracking", "state.FifthEditionOGLbyRoll20.deathsavetracking = args[0];")}
  on("chat:message", ({ content, inlinerolls, rolledByCharacterId: characterid }) => {
    if (!content.includes("death-save-u")) return;
    const field = (name) => findObjs({ type: "attribute", characterid, name })[0] || createObj("attribute", { characterid, name });
    const { total } = inlinerolls[0].results;
    if (total === 20) field("hp").set("current", 1);
    else [1, 2, 3].map((box) => field("deathsave_" + (total < 10 ? "fail" : "succ") + box)).find((box) => box.get("current") !== "on").set("current", "on");
  });`;

export const HEALTH_COLORS_STUB = `var HealthColors = { Update: (token, prev) => log([prev.bar1_value, token.get("bar1_value")].join(">")) };`;

/** Each stub stores these in `state`, as the real script does. Only relevant markers are listed. */
const CONDITIONS_JSON = JSON.stringify({
  charmed: { name: "Charmed", icon: "broken-heart" },
  deafened: { name: "Deafened", icon: "edge-crack" },
  paralyzed: { name: "Paralyzed", icon: "pummeled" },
  prone: { name: "Prone", icon: "back-pain" },
  unconscious: { name: "Unconscious", icon: "sleepy" },
  hasted: { name: "Hasted", icon: "half-haze" },
});
export const CONDITION_SCRIPT_STUBS = {
  CombatMaster: `var CombatMaster = {}; state.COMBATMASTER = { config: { conditions: ${CONDITIONS_JSON} } };`,
  StatusInfo: `var StatusInfo = {}; state.STATUSINFO = { conditions: ${CONDITIONS_JSON} };`,
};

export const AUTO_BUTTONS_STUB = `
  var API_Meta = API_Meta || {};
  API_Meta.autoButtons = {};
  state.autoButtons = state.autoButtons || { settings: { overkill: false, overheal: false } };
  ${createCommandSource("!autobut", `for (let index = 0; index < args.length; index += 2) state.autoButtons.settings[args[index].slice(2)] = args[index + 1] === "true";`)}`;
