//! Where the party is, and its journeys.
