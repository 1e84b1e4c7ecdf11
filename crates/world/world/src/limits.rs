//! How large a world may be.

pub const KINGDOMS: u64 = 500;
pub const CITIES: u64 = 10_000;
pub const NPCS: u64 = 200_000;
pub const QUESTS: u64 = 20_000;
pub const EVENTS: u64 = 20_000;
/// The most turns in one call.
pub const TURNS: u64 = 10_000;
/// The most cities × turns in one call. The number of new records grows with that product.
pub const CITY_TURNS: u64 = 500_000;
/// No more turns are played once a world has this many events. That keeps the largest file under
/// [`FILE_MB`].
pub const RECORDED_EVENTS: u64 = 120_000;
pub const LAST_TURN: u64 = 1_000_000;
pub const FILE_MB: u64 = 512;
pub const PICTURE_MB: u64 = 16;
/// How wide the land in a picture may be.
pub const PICTURE_KM: std::ops::RangeInclusive<u32> = 50..=50_000;
pub(crate) const CELLS: u64 = 1_000_000;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LimitError {
    #[error("{asked} {what} is over the limit of {limit}. Ask for fewer.")]
    TooMany {
        what: &'static str,
        asked: u64,
        limit: u64,
    },
    #[error(
        "a world needs at least one kingdom, and a kingdom at least one city. Ask for 1 or more."
    )]
    Empty,
}

pub(crate) fn at_most(what: &'static str, asked: u64, limit: u64) -> Result<(), LimitError> {
    if asked > limit {
        Err(LimitError::TooMany { what, asked, limit })
    } else {
        Ok(())
    }
}

pub(crate) fn check_turns(
    cities: u64,
    now: u32,
    events: u64,
    turns: u32,
) -> Result<(), LimitError> {
    let turns = u64::from(turns);
    at_most("cities in all", cities, CITIES)?;
    at_most("turns", turns, TURNS)?;
    at_most("city-turns (cities × turns)", cities * turns, CITY_TURNS)?;
    at_most("turns in all", u64::from(now) + turns, LAST_TURN)?;
    at_most(
        "events on record",
        if turns == 0 { 0 } else { events },
        RECORDED_EVENTS,
    )
}
