import { type InlineRoll, rollExpression, rollInline } from "./dice.ts";
import type { Player, PropertyValues, Token } from "./objects.ts";
import { answerQueries, type QueryResponder } from "./queries.ts";
import type { Roll20 } from "./roll20.ts";

/** "everyone", or the ids of the players who can read a message. */
export type Recipients = "everyone" | string[];

export interface ChatButton {
  label: string;
  command: string;
}

/** Properties other than `selected` and `as` are copied to the event unchanged. */
export interface SendOptions extends PropertyValues {
  selected?: Token[];
  /** The speaker's name, which defaults to the player's display name. */
  as?: string;
}

interface Sender {
  who: string;
  playerid: string;
}

/** The `playerid` of a message that a script sends. */
const SCRIPT_PLAYER_ID = "API";

export interface ButtonOptions {
  answer?: QueryResponder;
  selected?: Token[];
}

const ENTITIES: Record<string, string> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  middot: "\u00b7",
  nbsp: " ",
};

function decodeEntities(html: string): string {
  return html.replace(/&(?:#(\d+)|(\w+));/g, (match, code, name) =>
    code ? String.fromCharCode(code) : (ENTITIES[name] ?? match),
  );
}

/** Replaces each `$[[index]]` in `content` with the total of that inline roll. */
function substituteTotals(content: string, inlineRolls: InlineRoll[] = []): string {
  return content.replace(/\$\[\[(\d+)\]\]/g, (_, index) =>
    String(inlineRolls[index]?.results.total),
  );
}

type MessageFields = Pick<ChatLogMessage, "from" | "recipients" | "html" | "isFromScript">;

/** One entry in the chat log. */
export class ChatLogMessage {
  readonly from: string;
  readonly recipients: Recipients;
  readonly html: string;
  readonly isFromScript: boolean;

  constructor({ from, recipients, html, isFromScript }: MessageFields) {
    this.from = from;
    this.recipients = recipients;
    this.html = html;
    this.isFromScript = isFromScript;
  }

  isVisibleTo(player: Player): boolean {
    return this.recipients === "everyone" || this.recipients.includes(player.id);
  }

  get lines(): string[] {
    const plainText = this.html
      .replace(/<a [^>]*>(.*?)<\/a>/g, "[$1] ")
      .replace(/<span style="float:right[^>]*>(.*?)<\/span> ([^<]*)/g, "$2 ($1)")
      .replace(/<\/?div[^>]*>|<br>/g, "\n")
      .replace(/<[^>]*>/g, "");
    return plainText
      .split("\n")
      .map((line) => decodeEntities(line).trim())
      .filter(Boolean);
  }

  get text(): string {
    return this.lines.join("\n");
  }

  get buttons(): ChatButton[] {
    return [...this.html.matchAll(/<a href="([^"]*)"[^>]*>(.*?)<\/a>/g)].map(
      ([, href = "", label = ""]) => ({
        label: decodeEntities(label),
        command: decodeEntities(href),
      }),
    );
  }
}

/** The message type of each command that rolls dice. */
const ROLL_MESSAGE_TYPES: Record<string, string> = {
  r: "rollresult",
  roll: "rollresult",
  gr: "gmrollresult",
  gmroll: "gmrollresult",
  sr: "secretrollresult",
  ssr: "supersecretrollresult",
};

const TRACKER_OPTION = "&{tracker}";

/** Returns the total of the roll in `event` whose expression in `text` has `TRACKER_OPTION`. */
function getTrackerTotal(text: string, event: PropertyValues): number | undefined {
  if (String(event.type).endsWith("rollresult")) return JSON.parse(String(event.content)).total;
  // Inline rolls are numbered in the order in which they close.
  const index = text.slice(0, text.indexOf(TRACKER_OPTION)).split(/\]\](?!\])/).length - 1;
  return (event.inlinerolls as InlineRoll[])[index]?.results.total;
}

export class Chat {
  readonly log: ChatLogMessage[] = [];
  /** Whispers whose target matches no player or character. */
  readonly undelivered: ChatLogMessage[] = [];
  readonly game: Roll20;

  constructor(game: Roll20) {
    this.game = game;
  }

  #getGmIds(): string[] {
    return [...this.game.gmIds];
  }

  /**
   * Splits `text` into target and body. A quoted target must equal the name of a player or
   * character, and an unquoted target matches by prefix.
   */
  #parseWhisper(text: string): { body: string; target: string; recipients: string[] } {
    const [match = "", quotedName, bareName = ""] = /^(?:"([^"]*)"|(\S+))\s?/.exec(text) ?? [];
    const name = (quotedName ?? bareName).toLowerCase();
    const body = text.slice(match.length);
    if (name === "gm") return { body, target: "gm", recipients: this.#getGmIds() };
    const players = this.game.getAll("player");
    const matches = [...players, ...this.game.getAll("character")].filter(({ props }) => {
      const candidateName = String(props._displayname ?? props.name).toLowerCase();
      return quotedName === undefined ? candidateName.startsWith(name) : candidateName === name;
    });
    const targets = this.game.quirks.whisperReachesEveryNamesake ? matches : matches.slice(-1);
    const recipients = targets.flatMap(({ id, props }) => {
      if (props._type === "player") return id;
      if (props.controlledby.includes("all")) return players.map((player) => player.id);
      return props.controlledby ? props.controlledby.split(",") : this.#getGmIds();
    });
    return { body, target: recipients.join(), recipients };
  }

  /** Without `targets` the message is public. A player can read their own whisper. */
  #createMessage({ who, playerid }: Sender, html: string, targets?: string[]): ChatLogMessage {
    const isFromScript = playerid === SCRIPT_PLAYER_ID;
    const senderIds = isFromScript ? [] : [playerid];
    const recipients = targets ? [...senderIds, ...targets] : "everyone";
    return new ChatLogMessage({ from: who, recipients, html, isFromScript });
  }

  #postRoll(command: string, expression: string, sender: Sender): PropertyValues {
    const results = rollExpression(expression, this.game.dice.roll);
    const type = ROLL_MESSAGE_TYPES[command]!;
    const html = `rolls ${expression} = ${results.total}`;
    // The result of a secret roll is hidden from its roller too.
    const visibleSender = type.includes("secret")
      ? { ...sender, playerid: this.#getGmIds()[0]! }
      : sender;
    this.log.push(
      this.#createMessage(
        visibleSender,
        html,
        type === "rollresult" ? undefined : this.#getGmIds(),
      ),
    );
    return {
      ...sender,
      type,
      origRoll: expression,
      content: JSON.stringify(results),
    };
  }

  /** Only a script may send markup. A whisper with empty `targets` is undelivered. */
  #logText(text: string, sender: Sender, targets?: string[]): void {
    const html = sender.playerid === SCRIPT_PLAYER_ID ? text : text.replaceAll("<", "&lt;");
    const destination = targets?.length === 0 ? this.undelivered : this.log;
    destination.push(this.#createMessage(sender, html, targets));
  }

  /** Logs one `line` of chat, and returns its `chat:message` event. */
  #post(line: string, sender: Sender): PropertyValues {
    const [, command = "", text = ""] = /^(?:\/(\w+)\s+)?([^]*)$/.exec(line) ?? [];
    if (Object.hasOwn(ROLL_MESSAGE_TYPES, command)) return this.#postRoll(command, text, sender);

    const whisper = command === "w" ? this.#parseWhisper(text) : undefined;
    const rolltemplate = /&\{template:(\w+)\}/.exec(text)?.[1];
    const body = (whisper?.body ?? text).replace(/&\{template:\w+\}/, "");
    const rolled = rollInline(body, this.game.dice.roll);
    const event = { ...sender, type: "general", ...rolled, ...(rolltemplate && { rolltemplate }) };
    if (line.startsWith("!")) return { ...event, type: "api" };

    const displayText = substituteTotals(rolled.content, rolled.inlinerolls);
    this.#logText(displayText, sender, whisper?.recipients);
    return whisper ? { ...event, type: "whisper", target: whisper.target } : event;
  }

  sendFromScript(
    speaker: string,
    text: string,
    callback?: (messages: PropertyValues[]) => void,
  ): void {
    const { game } = this;
    if (callback) {
      const rolled = rollInline(text, game.dice.roll);
      game.scheduleScriptTimer(
        () => callback([{ who: speaker, type: "general", playerid: SCRIPT_PLAYER_ID, ...rolled }]),
        0,
      );
      return;
    }
    try {
      if (/[@%]\{/.test(text)) throw new Error("an attribute or ability that does not exist");
      if (!game.allowsScriptRolls && text.includes("[[")) throw new Error("an inline roll");
      // Each line is a command of its own, so a newline ends a whisper.
      for (const line of text.split("\n").filter(Boolean)) {
        const event = this.#post(line, { who: speaker, playerid: SCRIPT_PLAYER_ID });
        game.clock.schedule(0, () => game.fire("chat:message", event));
      }
    } catch (error) {
      game.crash(new Error(`sendChat could not parse ${(error as Error).message}: ${text}`));
    }
  }

  #postFromPlayer(
    player: Player,
    text: string,
    { selected, as, ...extraFields }: SendOptions = {},
  ): PropertyValues {
    const who = as ?? player.props._displayname + (this.game.gmIds.has(player.id) ? " (GM)" : "");
    const event = { ...this.#post(text, { who, playerid: player.id }), ...extraFields };
    if (selected?.length && event.type === "api") {
      event.selected = selected.map(({ id }) => ({ _id: id, _type: "graphic" }));
    }
    return event;
  }

  sendFromPlayer(player: Player, text: string, options?: SendOptions): void {
    this.game.fire("chat:message", this.#postFromPlayer(player, text, options));
  }

  /**
   * Sends a roll that contains `&{tracker}`, and writes its total to `token`'s tracker row. As in
   * Roll20, the message does not retain that option.
   */
  sendTrackerRoll(player: Player, text: string, token?: Token, options?: SendOptions): void {
    const { game } = this;
    const event = this.#postFromPlayer(player, text.replace(TRACKER_OPTION, ""), options);
    const total = getTrackerTotal(text, event);
    game.runInOrder(
      game.quirks.rowBeforeRoll,
      () => token && game.tracker.setRow(token, total ?? 0),
      () => game.fire("chat:message", event),
    );
  }

  /** Sends a roll card of the 2024 sheet. The log holds only its one-line `summary`. */
  sendSheetCard(
    player: Player,
    card: PropertyValues,
    { summary, isPrivate }: { summary: string; isPrivate: boolean },
  ): void {
    const sender = { who: player.props._displayname, playerid: player.id };
    this.log.push(this.#createMessage(sender, summary, isPrivate ? this.#getGmIds() : undefined));
    this.game.fire("chat:message", { ...sender, type: "advancedroll", ...card });
  }

  click(player: Player, command: string, { answer, selected }: ButtonOptions = {}): void {
    if (command.includes(":")) throw new Error(`A colon breaks a button: ${command}`);
    this.sendFromPlayer(player, answerQueries(command, answer), { selected });
  }
}
