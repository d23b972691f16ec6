import { nodeHost } from "../../simulator/driver/node-host.ts";
import { Roll20 } from "../../simulator/roll20/roll20.ts";

const RECORDER_SCRIPT = `
  var events = [];
  on("ready", () => {
    const recordAttribute = (attribute) => events.push(attribute.get("name"));
    on("add:attribute", recordAttribute);
    on("change:attribute", recordAttribute);
    on("change:graphic", (token) => events.push("bar " + token.get("bar1_value")));
    on("chat:message", (message) => events.push(message));
  });`;

/** Starts a game with one linked hero at 12 of 20 HP, and a script that only records events. */
export function createRecordingGame({ sheet = 2024, fields = {}, ...options } = {}) {
  const game = new Roll20(nodeHost, { scripts: [RECORDER_SCRIPT], ...options });
  const gm = game.addPlayer("Game Master", { isGm: true });
  const player = game.addPlayer("Player One");
  const character = game.addCharacter({
    name: "Sable",
    controlledby: player.id,
    sheet,
    fields: { ...(sheet === 2024 ? { hp: 12, hp_max: 20 } : { hp: [12, 20] }), ...fields },
  });
  const token = game.dropToken(game.getLinkedTokenProps(character));
  game.start();
  const evaluate = (code) => game.evaluate(`((id) => ${code})("${character.id}")`);

  /** Advances the clock, and returns the events recorded since the previous call. */
  async function collectEvents() {
    await game.wait(2000);
    return JSON.parse(game.evaluate("JSON.stringify(events.splice(0))"));
  }

  return {
    game,
    gm,
    player,
    character,
    token,
    collectEvents,
    sheet: game.sheets2024.get(character.id),
    readField: (name) => game.readField(character.id, name),
    /** Evaluates `code` in the sandbox, with the character's id in `id`. */
    evaluate,
    /** Returns the value that the promise from `code` resolves to, or "pending". */
    async awaitResult(code) {
      let outcome = "pending";
      evaluate(code).then((value) => (outcome = value));
      await game.wait(2000);
      return outcome;
    },
    click(button, clickOptions, ...faces) {
      game.dice.queuedFaces.push(...faces);
      game.clickSheet(player, character, button, { token, ...clickOptions });
      return collectEvents();
    },
    /** Adds a token with all of `props` at once, and raises no event. */
    addToken: (props) => game.create("graphic", { _pageid: token.props._pageid, ...props }),
  };
}

/** Parses a roll template's fields, with each inline roll replaced by its total. */
export function parseTemplateFields({ content, inlinerolls }) {
  const expandedContent = content.replace(
    /\$\[\[(\d+)\]\]/g,
    (_, index) => inlinerolls[index].results.total,
  );
  return Object.fromEntries(
    [...expandedContent.matchAll(/\{\{([^=]+)=(.*?)\}\}(?!\})/g)].map(([, name, value]) => [
      name,
      value,
    ]),
  );
}
