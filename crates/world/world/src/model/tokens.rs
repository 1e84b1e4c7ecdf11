//! The fixed words of the file. They stay Portuguese whatever the language of the prose.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use unicode_normalization::char::decompose_canonical;

/// The spaces that word processors and spreadsheets put in place of a plain one.
pub const NO_BREAK_SPACES: [char; 3] = ['\u{A0}', '\u{2007}', '\u{202F}'];

/// Lower case with plain spaces and without accents, for comparing words as people type them.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    fold_into(text.trim(), &mut folded);
    folded
}

pub(crate) fn fold_into(text: &str, folded: &mut String) {
    if text.is_ascii() {
        let start = folded.len();
        folded.push_str(text);
        return folded[start..].make_ascii_lowercase();
    }
    let mut add = |letter: char| match letter {
        '\u{300}'..='\u{36F}' => {}
        'ø' => folded.push('o'),
        'ł' => folded.push('l'),
        'đ' => folded.push('d'),
        'ı' => folded.push('i'),
        'ς' => folded.push('σ'),
        'ß' => folded.push_str("ss"),
        space if NO_BREAK_SPACES.contains(&space) => folded.push(' '),
        other => folded.push(other),
    };
    for letter in text.chars() {
        match letter.is_ascii() {
            true => add(letter.to_ascii_lowercase()),
            false => (letter.to_lowercase()).for_each(|it| decompose_canonical(it, &mut add)),
        }
    }
}

/// An enum stored as a word. A word that we do not know is kept as `Other`.
macro_rules! tokens {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident = $token:literal),+ })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
        #[serde(from = "String", into = "String")]
        #[ts(export_to = "world/", type = "string")]
        pub enum $name {
            $($variant,)+
            Other(String),
        }

        impl $name {
            pub const TOKENS: &[&str] = &[$($token),+];

            pub fn token(&self) -> &str {
                match self {
                    $(Self::$variant => $token,)+
                    Self::Other(word) => word,
                }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::Other(String::new())
            }
        }

        impl From<String> for $name {
            fn from(word: String) -> Self {
                $(if word == $token { return Self::$variant; })+
                let folded = fold(&word);
                $(if folded == fold($token) { return Self::$variant; })+
                Self::Other(word)
            }
        }

        impl From<$name> for String {
            fn from(value: $name) -> Self {
                value.token().into()
            }
        }

        #[cfg(test)]
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "examples": Self::TOKENS })
            }
        }
    )*};
}

tokens! {
    CityKind {
        Capital = "capital", City = "cidade", Port = "porto", Fortress = "fortaleza",
        Town = "vila", Village = "aldeia"
    }
    Gender { Male = "masculino", Female = "feminino" }
    /// In a debt, A owes B. In mentorship, A teaches B. In distrust, A distrusts B.
    RelationKind {
        Friendship = "amizade", Rivalry = "rivalidade", Kinship = "parentesco",
        Mentorship = "mentoria", Debt = "dívida", Distrust = "desconfiança"
    }
    EventKind {
        Political = "político", Trade = "comercial", Threat = "ameaça", Social = "social",
        Magical = "mágico", Environmental = "ambiental", Criminal = "criminal"
    }
    EventState { Active = "ativo", Ended = "encerrado" }
    QuestState {
        Available = "disponível", Taken = "em andamento", Done = "concluída",
        Failed = "fracassada", Expired = "expirada"
    }
    SchemeState {
        Active = "ativa", Paused = "pausada", Won = "vitoriosa", Lost = "derrotada",
        Dropped = "abandonada"
    }
    StepState {
        Waiting = "pendente", Open = "em curso", Done = "cumprido", Foiled = "frustrado",
        Dropped = "abandonado"
    }
    /// What the end of a quest does to the step of a scheme.
    StepEnding {
        Foiled = "frustrado", Trailed = "rastreado", Allowed = "permitido", Exposed = "exposto",
        Settled = "acordado"
    }
    QuestKind {
        Lair = "covil", Mystery = "mistério", Heist = "roubo", Escort = "escolta",
        Negotiation = "negociação", Intrigue = "intriga"
    }
    /// A human monster is a kind of hired or lawless people, and has no lair.
    Nature { Beast = "fera", Cunning = "astuta", Uncanny = "sobrenatural", Human = "humana" }
    AssetKind {
        Ability = "habilidade", Spell = "magia", Weapon = "arma", Armour = "armadura",
        Charm = "amuleto", Consumable = "consumível", Treasure = "tesouro"
    }
    /// What an ability, a spell or a consumable does in a fight.
    Working {
        Strike = "golpe", Bolt = "raio", Blast = "explosão", Drain = "dreno", Poison = "veneno",
        Stun = "atordoar", Heal = "cura", Mend = "cura em grupo", Ward = "proteção",
        Bless = "bênção"
    }
    ArticleKind {
        Item = "item", God = "divindade", Faith = "fé", Ancestry = "linhagem", Region = "região",
        Place = "lugar", Faction = "facção", Quest = "missão", History = "história",
        Handout = "documento", Rule = "regra"
    }
    /// The change that put a text in doubt.
    DoubtCause {
        Name = "nome", Gender = "gênero", Trade = "papel", Link = "ligação", Deleted = "apagado"
    }
    RouteKind { Road = "estrada", Sea = "marítima", Mixed = "mista" }
    RegionKind {
        Sea = "mar", Lake = "lago", Island = "ilha", Range = "serra", Forest = "floresta",
        Desert = "deserto", Marsh = "pântano", Plain = "planície"
    }
}

/// The language of the prose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[ts(export_to = "world/")]
pub enum Language {
    #[serde(rename = "pt-BR", alias = "pt-br", alias = "PT-BR", alias = "pt")]
    Portuguese,
    #[serde(rename = "en", alias = "EN")]
    English,
}

impl Language {
    pub fn tag(self) -> &'static str {
        match self {
            Self::Portuguese => "pt-BR",
            Self::English => "en",
        }
    }
}

/// Takes a language tag or a POSIX locale, such as `pt-BR` or `en_GB.UTF-8`.
impl FromStr for Language {
    type Err = &'static str;

    fn from_str(tag: &str) -> Result<Self, Self::Err> {
        match fold(tag).split(['-', '_', '.']).next() {
            Some("pt") => Ok(Self::Portuguese),
            Some("en") => Ok(Self::English),
            _ => Err("the languages are pt-BR and en"),
        }
    }
}
