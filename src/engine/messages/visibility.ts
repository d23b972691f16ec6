// Decides which audiences may read each of a creature's rule events.
import type { ReaderRole } from "../../cards/view-models.ts";
import {
  type Audience,
  getReachableAudience,
  GM_AUDIENCE,
  PUBLIC_AUDIENCE,
} from "../../roll20/chat.ts";
import type { EventVisibility, RuleEvent } from "../../rules/rule-event.ts";
import { getPromptAudience, isPublicCreature } from "../creatures/audience.ts";
import type { LoadedCreature } from "../creatures/loaded-creature.ts";

/** The rule events of one creature that `audience` may read. */
export interface AudienceEvents {
  audience: Audience;
  reader: ReaderRole;
  events: RuleEvent[];
  /** The audience also reads a public card about the creature, to which its whisper adds. */
  addsToPublicCard: boolean;
}

/** For a public creature, the public events go on one card, and whispers hold only the others. */
function getVisibilitiesByAudience(loaded: LoadedCreature): Map<Audience, EventVisibility[]> {
  const isPublic = isPublicCreature(loaded);
  const visibilities = new Map<Audience, EventVisibility[]>();
  if (isPublic) visibilities.set(PUBLIC_AUDIENCE, ["public"]);
  const whispered: EventVisibility[] = isPublic ? ["private"] : ["public", "private"];
  for (const player of getPromptAudience(loaded.handle).map(getReachableAudience))
    visibilities.set(player, [...whispered, "player"]);
  return visibilities.set(GM_AUDIENCE, [...(visibilities.get(GM_AUDIENCE) ?? whispered), "gm"]);
}

function getAudienceRole(audience: Audience): ReaderRole {
  if (audience === PUBLIC_AUDIENCE) return "other";
  return audience === GM_AUDIENCE ? "GM" : "controller";
}

/** Omits an audience that may read none of `events`. */
export function groupEventsByAudience(
  loaded: LoadedCreature,
  events: RuleEvent[],
): AudienceEvents[] {
  const hasPublicEvent = events.some(({ visibility }) => !visibility);
  return [...getVisibilitiesByAudience(loaded)]
    .map(([audience, visibilities]) => ({
      audience,
      reader: getAudienceRole(audience),
      events: events.filter(
        ({ type, visibility }) =>
          visibilities.includes(visibility ?? "public") &&
          !(audience === GM_AUDIENCE && type === "rolled-blind"),
      ),
      addsToPublicCard: hasPublicEvent && !visibilities.includes("public"),
    }))
    .filter((group) => group.events.length > 0);
}
