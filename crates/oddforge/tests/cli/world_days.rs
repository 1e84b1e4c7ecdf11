//! `world calendar` and `world journey`.
