//! WorldForge's places with an inside: the rooms of lairs, and the streets of cities.
