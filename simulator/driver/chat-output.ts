import type { ChatLogMessage } from "../roll20/chat.ts";
import type { Player } from "../roll20/objects.ts";
import type { BaseGameDriver } from "./base-game-driver.ts";
import type { CreatureDriver } from "./creature-driver.ts";

const joinText = (messages: ChatLogMessage[]): string =>
  messages.map(({ text }) => text).join("\n");

/** The chat messages that the script sent in response to one action. */
export class ChatOutput {
  readonly driver: BaseGameDriver;
  readonly messages: ChatLogMessage[];

  constructor(driver: BaseGameDriver, messages: ChatLogMessage[]) {
    this.driver = driver;
    this.messages = messages;
  }

  get text(): string {
    return joinText(this.messages);
  }

  get publicText(): string {
    return joinText(this.messages.filter(({ recipients }) => recipients === "everyone"));
  }

  /** Returns the text of the messages that are visible to `player`. */
  getTextFor(player: Player): string {
    return joinText(this.messages.filter((message) => message.isVisibleTo(player)));
  }

  get buttonLabels(): string[] {
    return this.messages.flatMap(({ buttons }) => buttons.map(({ label }) => label));
  }

  click(
    label: string,
    player = this.driver.gm,
    { answer, selected = [] }: { answer?: string; selected?: CreatureDriver[] } = {},
  ): Promise<ChatOutput> {
    const visibleMessages = this.messages.filter((message) => message.isVisibleTo(player));
    const button = visibleMessages
      .flatMap(({ buttons }) => buttons)
      .find((candidate) => candidate.label === label);
    if (!button) throw new Error(`No button "${label}" in:\n${this.getTextFor(player)}`);
    const options = {
      answer: answer ? () => answer : undefined,
      selected: selected.map(({ token }) => token),
    };
    return this.driver.runAndSettle(() =>
      this.driver.game.chat.click(player, button.command, options),
    );
  }

  /** Pages through a Fix card until it has a button with `label`, and clicks that button. */
  async findAndClick(
    ...[label, player, options]: Parameters<ChatOutput["click"]>
  ): Promise<ChatOutput> {
    if (this.buttonLabels.includes(label)) return this.click(label, player, options);
    const nextPage = await this.click(
      this.buttonLabels.includes("More") ? "More" : "Earlier",
      player,
    );
    return nextPage.findAndClick(label, player, options);
  }

  /** Clicks Fix, and then the button with `label` on the resulting card. */
  async applyFix(
    ...[label, player, options]: Parameters<ChatOutput["click"]>
  ): Promise<ChatOutput> {
    return (await this.click("Fix", player, options)).findAndClick(label, player, options);
  }

  /** Clicks Allow as the GM if this output is a request, and otherwise returns `this`. */
  async allowIfRequested(): Promise<ChatOutput> {
    return this.buttonLabels.includes("Allow") ? this.click("Allow") : this;
  }
}
