//! What the game master asked of a world's story when it was forged. Players never see it.

use std::str::FromStr;

use super::*;

/// An enum that is stored as its Portuguese word, and read in either language.
macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident {
        $first:ident = $first_token:literal $first_english:literal,
        $($variant:ident = $token:literal $english:literal),+
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[ts(export_to = "world/")]
        pub enum $name {
            #[default]
            #[serde(rename = $first_token)]
            $first,
            $(#[serde(rename = $token)] $variant),+
        }

        impl $name {
            pub const ALL: &[Self] = &[Self::$first, $(Self::$variant),+];

            pub fn token(self) -> &'static str {
                [$first_token, $($token),+][self as usize]
            }

            pub fn english(self) -> &'static str {
                [$first_english, $($english),+][self as usize]
            }
        }

        impl FromStr for $name {
            type Err = &'static str;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                let word = fold(word);
                let is_it = |it: &Self| fold(it.token()) == word || it.english() == word;
                Self::ALL.iter().copied().find(is_it).ok_or(concat!(
                    "choose one of ", $first_english, " (", $first_token, ")",
                    $(", ", $english, " (", $token, ")",)+
                ))
            }
        }
    )*};
}

choices! {
    Tone {
        Wry = "irônico" "wry", Heroic = "heroico" "heroic", Grim = "sombrio" "grim",
        Eerie = "sinistro" "eerie", Whimsical = "fabuloso" "whimsical"
    }
    /// What the kingdoms live by.
    Livelihood {
        Mixed = "variada" "mixed", Trade = "comércio" "trade", War = "guerra" "war",
        Faith = "fé" "faith", Learning = "saber" "learning", Farming = "lavoura" "farming"
    }
    /// How the kingdoms stand with each other at the start.
    Politics {
        Mixed = "variada" "mixed", Rivals = "rivalidade" "rivals", War = "guerra" "war",
        Allies = "aliança" "allies"
    }
    /// How two kingdoms stand with each other.
    Stance {
        Neutral = "neutros" "neutral", Allies = "aliados" "allies", Rivals = "rivais" "rivals",
        War = "guerra" "war"
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export, export_to = "world/")]
pub struct Premise {
    #[serde(rename = "tom", default, skip_serializing_if = "is_default")]
    pub tone: Tone,
    #[serde(rename = "vocacao", default, skip_serializing_if = "is_default")]
    pub livelihood: Livelihood,
    #[serde(rename = "politica", default, skip_serializing_if = "is_default")]
    pub politics: Politics,
    /// Ancestries: each is one of the lore's, or "Name", or "Name: what they are like".
    #[serde(rename = "povos", default, skip_serializing_if = "is_default")]
    pub peoples: Vec<String>,
    /// Peoples, creatures or other words that no name or sentence may hold.
    #[serde(rename = "sem", default, skip_serializing_if = "is_default")]
    pub without: Vec<String>,
    /// Each is "Name", "a dying sun god" or "Name: a dying sun god".
    #[serde(rename = "deuses", default, skip_serializing_if = "is_default")]
    pub gods: Vec<String>,
    /// The party's level, from 1 to 20. 0 leaves monsters of every level.
    #[serde(rename = "nivel", default, skip_serializing_if = "is_default")]
    pub level: u32,
    /// The central threat: the key of one of the lore's, or the game master's own words.
    #[serde(rename = "ameaca", default, skip_serializing_if = "is_default")]
    pub threat: String,
}
