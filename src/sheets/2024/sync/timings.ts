/**
 * The 2024 sheet's latencies and timeouts in milliseconds, in ascending order. Keep that order: for
 * example, `writeTimeout` must not be shorter than `readTimeout`.
 */
export const SHEET_TIMEOUTS_MS = {
  /**
   * The interval between reads while the sheet and the bars differ. It is five times as long after
   * `barWriteDelay`.
   */
  pollInterval: 50,
  /** The delay before the script writes `store`, in case the sheet is about to save it too. */
  storeWriteDelay: 500,
  /**
   * If the sheet overwrites the script's `store` with its old copy, it does so within this time.
   */
  lostUpdateWindow: 1000,
  /** The death save button's tick and its roll are this far apart at most, in either order. */
  tickWindow: 1000,
  /** Bars are written once the sheet has the new value, or at the latest after this delay. */
  barWriteDelay: 1000,
  /** The maximum latency from a bar to the sheet. A value may also never arrive. */
  barToSheet: 1500,
  /** After the sheet clamps a hit to 0, a bar receives the -9 within this time, if at all. */
  overflowWindow: 2000,
  /** The maximum latency from the sheet to a bar. Keep it longer than `overflowWindow`. */
  sheetToBar: 2500,
  readTimeout: 4000,
  /** After this time, the GM is asked to make the write manually. */
  writeTimeout: 5000,
  /** A write that arrives within this time is recognized as the script's, not as an edit. */
  lateWriteWindow: 20000,
} as const;
