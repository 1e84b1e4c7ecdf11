// What this tab remembers of battles that are not yet recorded in a world.

/** The sessionStorage key that holds the id of the world whose quest was sent to the arena. */
export const FIGHTING_WORLD_KEY = "worldforge.fighting";

/** The token of the last replay that was verified for each quest, by the quest's address. */
export const verifiedReplays = new Map<string, string>();
