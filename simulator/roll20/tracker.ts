import type { PropertyValue, Token } from "./objects.ts";
import type { Roll20 } from "./roll20.ts";

export interface TrackerRow {
  id: string;
  pr: PropertyValue;
  custom?: string;
  formula?: string;
  _pageid?: string;
  /** A script's own keys, such as Condition Tracker's `_ct`. Next, Back and Sort preserve them. */
  [key: string]: unknown;
}

/** The GM's operations on the turn tracker. */
export class SimulatedTurnTracker {
  readonly game: Roll20;

  constructor(game: Roll20) {
    this.game = game;
  }

  get rows(): TrackerRow[] {
    return JSON.parse(this.game.campaign.props.turnorder || "[]");
  }

  set rows(rows: TrackerRow[]) {
    this.game.edit(this.game.campaign, { turnorder: JSON.stringify(rows) });
  }

  set open(isOpen: boolean | string) {
    this.game.edit(this.game.campaign, { initiativepage: isOpen });
  }

  setRow(token: Token, pr: PropertyValue): void {
    const { rows } = this;
    const row = rows.find(({ id }) => id === token.id);
    if (row) row.pr = pr;
    this.rows = row
      ? rows
      : [...rows, { id: token.id, pr, custom: "", _pageid: token.props._pageid }];
  }

  /** A deleted token's row is only hidden, until Next or Back removes it from the turn order. */
  #pruneDeletedRows(): TrackerRow[] {
    const { game, rows } = this;
    const visibleRows = rows.filter(({ id }) => String(id) === "-1" || game.find("graphic", id));
    const isSeparateChange = game.quirks.pruningIsOwnChange || !visibleRows.length;
    if (visibleRows.length < rows.length && isSeparateChange) this.rows = visibleRows;
    return visibleRows;
  }

  stepForward(): void {
    const [topRow, ...otherRows] = this.#pruneDeletedRows();
    if (!topRow) return;
    const [nextRow = topRow] = otherRows;
    if (nextRow.formula) nextRow.pr = Number(nextRow.pr) + Number(nextRow.formula);
    this.rows = [...otherRows, topRow];
  }

  stepBack(): void {
    const rows = this.#pruneDeletedRows();
    const [topRow] = rows;
    if (!topRow) return;
    if (topRow.formula && this.game.quirks.stepBackUndoesFormula)
      topRow.pr = Number(topRow.pr) - Number(topRow.formula);
    this.rows = [...rows.slice(-1), ...rows.slice(0, -1)];
  }

  /** Roll20 sorts ascending and then reverses, which reverses the order of ties. */
  sort(): void {
    this.rows = this.rows.toSorted((a, b) => Number(a.pr) - Number(b.pr)).reverse();
  }
}
