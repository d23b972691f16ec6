// `npm run replay` passes a report's quirks in `REPORTED_QUIRKS`. They replace both values of each
// quirk, so only the unobserved ones still run both ways. A test that names a quirk keeps its value.
import { DEFAULT_QUIRKS, INVERTED_QUIRKS } from "../../simulator/roll20/quirks.ts";

const reportedQuirks = JSON.parse(process.env.REPORTED_QUIRKS ?? "{}");
for (const quirks of [DEFAULT_QUIRKS, INVERTED_QUIRKS]) Object.assign(quirks, reportedQuirks);
