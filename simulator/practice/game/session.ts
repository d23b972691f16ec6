import type { CreatureStatus } from "../../../src/rules/display/status.ts";
import type { StoredState } from "../../../src/state/schema.ts";
import type { ChatLogMessage } from "../../roll20/chat.ts";
import type { BarNumber, GameObject, PropertyValue } from "../../roll20/objects.ts";
import { Roll20 } from "../../roll20/roll20.ts";
import type { ScriptHost } from "../../roll20/sandbox.ts";
import { ScriptedDice } from "./dice.ts";
import {
  type CreatureName,
  type GameSetup,
  populateGame,
  type PracticeCreature,
  type PracticeSeat,
  type SeatName,
} from "./setup.ts";
import { ChatTranscript } from "./transcript.ts";

/** Virtual time that is long enough for a slow sheet's reads and writes to finish. */
const SETTLE_MS = 3000;

/** One action of the user in the game. */
export interface UserAction {
  seat: SeatName;
  /** The id of the control used, if a lesson can highlight it. It is "send" for a chat button. */
  controlId: string;
  /** The text sent to the chat or typed into a bar. */
  text: string;
  /** The messages that the script sent in response. */
  replies: ChatLogMessage[];
}

/** One game, the user's current `seat`, and the actions available from that seat. */
export class PracticeSession {
  readonly game: Roll20;
  readonly seats: [PracticeSeat, ...PracticeSeat[]];
  readonly creatures: PracticeCreature[];
  readonly dice: ScriptedDice;
  readonly transcript: ChatTranscript;
  /** The result of `HardKnocks.status` for each hero, as of the latest action. */
  readonly statuses = new Map<CreatureName, CreatureStatus>();
  seat: PracticeSeat;
  /** The number of clicks on Next, minus the number on Back. */
  turnOffset = 0;
  onBusy = (): unknown => undefined;
  /** `userAction` is undefined after a change of seat or selection. */
  onSettled: (userAction?: UserAction) => unknown = () => undefined;
  readonly #setup: GameSetup;
  #queue = Promise.resolve();
  #pendingTaskCount = 0;

  constructor(host: ScriptHost, script: string, setup: GameSetup, seed: number) {
    this.#setup = setup;
    this.game = new Roll20(host, { scripts: [script], seed });
    ({ seats: this.seats, creatures: this.creatures } = populateGame(this.game, setup));
    [this.seat] = this.seats;
    this.dice = new ScriptedDice(this.game.dice);
    this.transcript = new ChatTranscript(this.game.chat.log);
  }

  async start(): Promise<void> {
    const { game } = this;
    const { commands = [], tracker = [] } = this.#setup;
    const getTokens = (names: CreatureName[]) => names.map((name) => this.getCreature(name).token);
    this.#performAction(() => game.start());
    for (const [text, name] of commands) {
      const selected = getTokens(name ? [name] : []);
      this.#performAction(() => game.chat.sendFromPlayer(this.seat.player, text, { selected }));
    }
    this.#performAction(() => {
      game.tracker.open = tracker.length > 0;
      game.tracker.rows = getTokens(tracker).map(({ id }, row) => ({ id, pr: 18 - 5 * row }));
    });
    await this.#queue;
    if (commands.length) this.transcript.clear();
  }

  getCreature(name: CreatureName): PracticeCreature {
    return this.creatures.find((creature) => creature.name === name)!;
  }

  // Queries for the current seat

  get isBusy(): boolean {
    return this.#pendingTaskCount > 0;
  }

  get isGm(): boolean {
    return this.seat.name === "GM";
  }

  canSee({ token }: PracticeCreature): boolean {
    return this.isGm || token.props.layer === "objects";
  }

  canControl({ player }: PracticeCreature): boolean {
    return this.isGm || player === this.seat.player;
  }

  get isTrackerOpen(): boolean {
    return Boolean(this.game.campaign.props.initiativepage);
  }

  get turnOrder(): { creature: PracticeCreature; total: number }[] {
    return this.game.tracker.rows.flatMap(({ id, pr }) => {
      const creature = this.creatures.find(({ token }) => token.id === id);
      return creature ? { creature, total: Number(pr) } : [];
    });
  }

  get tokenActions(): GameObject<"macro">[] {
    return this.game
      .getAll("macro")
      .filter(({ props }) => props.istokenaction && this.#isSharedWithSeat(props.visibleto));
  }

  get handouts(): GameObject<"handout">[] {
    return this.game
      .getAll("handout")
      .filter(({ props }) => this.#isSharedWithSeat(props.inplayerjournals));
  }

  #isSharedWithSeat(playerIds: string): boolean {
    return (
      this.isGm || playerIds.split(",").some((id) => id === "all" || id === this.seat.player.id)
    );
  }

  /** The script's `state`, for the settings and the few values that `status` omits. */
  get storedState(): StoredState {
    return (this.game.state as { HardKnocks: StoredState }).HardKnocks;
  }

  // User actions

  switchSeat(seat: PracticeSeat): void {
    this.seat = seat;
    this.#enqueue();
  }

  select(creatures: PracticeCreature[]): void {
    this.seat.selected = creatures;
    this.#enqueue();
  }

  sendChat(text: string): void {
    const { player } = this.seat;
    const selected = this.seat.selected.map(({ token }) => token);
    this.#performAction(
      () => this.game.chat.sendFromPlayer(player, text, { selected }),
      "send",
      text,
    );
  }

  typeInBar({ name, token }: PracticeCreature, input: string, bar: BarNumber = 1): void {
    const controlId = bar === 1 ? `bar ${name}` : `bar ${bar} ${name}`;
    this.#performAction(() => this.game.typeInBar(token, input, bar), controlId, input);
  }

  removeMarker({ token }: PracticeCreature, marker: string): void {
    this.#performAction(() => {
      const statusmarkers = token.markers.filter((candidate) => candidate !== marker).join();
      this.game.edit(token, { statusmarkers });
    });
  }

  editSheet({ name, character }: PracticeCreature, field: string, value: PropertyValue): void {
    const edit = () => this.game.editSheet(character, field, value);
    this.#performAction(edit, `sheet ${name} ${field}`);
  }

  setRollVisibility(creature: PracticeCreature, visibility: "gm" | "public"): void {
    this.#performAction(() => {
      creature.whispersRolls = visibility === "gm";
      const sheet = this.game.sheets2024.get(creature.character.id);
      sheet?.updateStore(({ settings }) => (settings.rolls.privacy = visibility));
    });
  }

  clickSheet(creature: PracticeCreature, button: string): void {
    const { name, character, token } = creature;
    const whisper = creature.whispersRolls;
    const { player } = this.seat;
    const click = () => this.game.clickSheet(player, character, button, { token, whisper });
    this.#performAction(click, `sheet ${name} ${button}`);
  }

  operateTracker(operation: "next" | "back" | "clear" | "close" | "open"): void {
    const { tracker } = this.game;
    this.#performAction(() => {
      if (operation === "clear") tracker.rows = [];
      else if (operation === "close" || operation === "open") tracker.open = operation === "open";
      else if (operation === "next") {
        this.turnOffset++;
        tracker.stepForward();
      } else {
        this.turnOffset--;
        tracker.stepBack();
      }
    }, operation);
  }

  /** Resolves when every queued action has been processed. */
  waitUntilIdle(): Promise<void> {
    return this.#queue;
  }

  /** Queues `action`, and advances the clock until the script has processed it. */
  #performAction(action: () => void, controlId = "", text = ""): void {
    const { game, seat } = this;
    this.#enqueue(async () => {
      const { log } = game.chat;
      const firstMessageIndex = log.length;
      try {
        this.dice.resetCounts();
        action();
        await game.wait(SETTLE_MS);
        await this.#refreshStatuses();
      } catch (error) {
        this.transcript.addNotice(seat, (error as Error).message);
      }
      const replies = log.slice(firstMessageIndex).filter(({ isFromScript }) => isFromScript);
      return { seat: seat.name, controlId, text, replies };
    });
  }

  #enqueue(task?: () => Promise<UserAction>): void {
    this.#pendingTaskCount++;
    this.onBusy();
    this.#queue = this.#queue.then(async () => {
      const userAction = await task?.();
      this.#pendingTaskCount--;
      this.onSettled(userAction);
    });
  }

  async #refreshStatuses(): Promise<void> {
    const script = this.game.evaluate("HardKnocks") as {
      status(id: string): Promise<CreatureStatus | undefined>;
    };
    for (const { name, token } of this.creatures.filter(({ player }) => player)) {
      void script.status(token.id).then((status) => status && this.statuses.set(name, status));
    }
    await this.game.wait(SETTLE_MS);
  }
}
