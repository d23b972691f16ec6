// One export for each supported sheet. Any other sheet is read as the 2014 sheet.
export { SHEET_2014 } from "./2014/sheet.ts";
export { SHEET_2024 } from "./2024/sheet.ts";
