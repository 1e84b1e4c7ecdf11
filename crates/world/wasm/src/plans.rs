//! The plans of the open world's lairs and cities.
