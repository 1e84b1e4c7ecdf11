//! What is kept about a record beside its content: who may see it, and where its words came from.

use compact_str::CompactString;
use serde::{Deserializer, Serializer};

use super::*;

/// The key of [`Marks::players_text`].
pub(crate) const PLAYERS_TEXT: &str = "para_jogadores";

/// What the game master has decided about a record.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Marks {
    /// Written by the generator, and not rewritten since. Anything else is the game master's own.
    #[serde(rename = "gerado", default, skip_serializing_if = "is_default")]
    pub generated: bool,
    /// Turns and quests never change this record.
    #[serde(rename = "travado", default, skip_serializing_if = "is_default")]
    pub locked: bool,
    /// Turns may kill, depose or rewrite this record although the game master wrote it.
    #[serde(
        rename = "permite_destino",
        default,
        skip_serializing_if = "is_default"
    )]
    pub consents: bool,
    /// The whole record is for the game master only, whatever has been revealed.
    #[serde(rename = "oculto", default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// Keys of the fields that are for the game master only.
    #[serde(rename = "campos_ocultos", default, skip_serializing_if = "is_default")]
    pub hidden_fields: Vec<String>,
    /// Whether players know of the record. Left out, they know it only if it is common knowledge.
    #[serde(rename = "revelado", default, skip_serializing_if = "is_default")]
    pub revealed: Option<bool>,
    /// Keys of the fields that players have learnt, of those that need a reveal of their own.
    #[serde(
        rename = "campos_revelados",
        default,
        skip_serializing_if = "is_default"
    )]
    pub revealed_fields: Vec<String>,
    /// The game master's notes on the record, in Markdown. Never shown to players.
    #[serde(rename = "anotacoes", default, skip_serializing_if = "is_default")]
    pub notes: String,
    /// Prose for the players who know the record, in Markdown.
    #[serde(rename = "para_jogadores", default, skip_serializing_if = "is_default")]
    pub players_text: String,
    /// Players see it, unless the record's name or look is hidden.
    #[serde(rename = "retrato", default, skip_serializing_if = "is_default")]
    pub portrait: Option<Picture>,
    /// Where the record is pinned on the map.
    #[serde(rename = "alfinete", default, skip_serializing_if = "is_default")]
    pub pin: Option<MapPin>,
    /// For each field of generated prose, its template with the ids that fill it.
    #[serde(rename = "textos", default, skip_serializing_if = "is_default")]
    #[ts(skip)]
    pub templates: Templates,
    /// Where the game master's own text may have been made wrong by a change.
    #[serde(rename = "rever", default, skip_serializing_if = "is_default")]
    pub doubts: Vec<Doubt>,
    /// Earlier names and aliases that typed text may use. They are as secret as the record's name.
    #[serde(
        rename = "nomes_anteriores",
        default,
        skip_serializing_if = "is_default"
    )]
    #[ts(skip)]
    pub former_names: Vec<String>,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

impl Marks {
    pub(crate) fn generated() -> Self {
        Self::with_templates(Templates::default())
    }

    /// The marks of a generated record whose prose has these templates.
    pub(crate) fn with_templates(templates: Templates) -> Self {
        Self {
            generated: true,
            templates,
            ..Self::default()
        }
    }

    /// Whether a field of this record of `list` is a line of the lore that mentions no record, and
    /// so has no template.
    pub(crate) fn is_lore(&self, list: Collection, field: &str) -> bool {
        let may_be = self.generated && list.is_generated() && field != PLAYERS_TEXT;
        may_be && self.templates.get(field).is_none()
    }

    pub fn hides(&self, key: &str) -> bool {
        self.hidden_fields.iter().any(|hidden| hidden == key)
    }

    /// Whether generated text may name the record. What is written about one with anything hidden
    /// could give that away.
    pub(crate) fn is_public(&self) -> bool {
        !self.hidden && self.hidden_fields.is_empty()
    }

    /// Whether turns may kill, depose, ruin or rewrite the record.
    pub(crate) fn can_be_rewritten_by_turns(&self) -> bool {
        !self.locked && (self.generated || self.consents)
    }
}

/// A field that may no longer be true.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export, export_to = "world/")]
pub struct Doubt {
    #[serde(rename = "campo")]
    pub field: String,
    #[serde(rename = "motivo")]
    pub cause: DoubtCause,
    /// The words to look at, or the name of whom the change was about.
    #[serde(rename = "trecho")]
    pub words: String,
}

/// A template for each of some fields. A record has few, so they are searched in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Templates(Vec<(CompactString, String)>);

impl Templates {
    /// The template of a generated record's field that holds the game master's own words.
    pub(crate) const TYPED: &str = "{}";

    pub fn get(&self, field: &str) -> Option<&str> {
        let own = self.0.iter().find(|it| it.0 == field);
        own.map(|it| &*it.1)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|it| (it.0.as_str(), &*it.1))
    }

    /// An empty template removes the field's.
    pub(crate) fn set(&mut self, field: &str, template: String) {
        match (self.0.binary_search_by_key(&field, |it| &it.0), &*template) {
            (Ok(at), "") => drop(self.0.remove(at)),
            (Err(_), "") => {}
            (Ok(at), _) => self.0[at].1 = template,
            (Err(at), _) => {
                self.0.reserve_exact(1);
                self.0.insert(at, (field.into(), template));
            }
        }
    }
}

impl Serialize for Templates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for Templates {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = BTreeMap::<CompactString, String>::deserialize(deserializer)?;
        Ok(Self(fields.into_iter().collect()))
    }
}

#[cfg(test)]
impl schemars::JsonSchema for Templates {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Templates".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        BTreeMap::<String, String>::json_schema(generator)
    }
}
