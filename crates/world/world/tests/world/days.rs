//! The calendar, the weather and the unit of distance.
