//! What the other lists have no room for: articles of any kind, and people with no known home.

use super::*;

/// A record of any list, as `lista/id`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(inline))]
#[ts(export_to = "world/")]
pub struct Reference(String);

impl Reference {
    pub fn new(list: Collection, id: &str) -> Self {
        Self(format!("{}/{id}", list.key()))
    }

    /// The list and the id. An id that comes with no list is an article's.
    pub fn parts(&self) -> (Collection, &str) {
        let listed = self.0.split_once('/');
        let listed = listed.and_then(|(key, id)| Some((Collection::with_key(key)?, id)));
        listed.unwrap_or((Collection::Articles, &self.0))
    }
}

impl From<&str> for Reference {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<Reference> for String {
    fn from(reference: Reference) -> Self {
        reference.0
    }
}

impl Links for Reference {
    fn links(&self, field: &'static str, found: &mut dyn FnMut(&'static str, Collection, &str)) {
        let (list, id) = self.parts();
        found(field, list, id);
    }

    fn forget(&mut self, gone: Gone) -> bool {
        let (list, id) = self.parts();
        !gone(list, id)
    }
}

/// An item, a god, a region or anything else that the game master names. A place, a faction or a
/// quest that belongs to no city is an article too.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Article {
    pub id: ArticleId,
    #[serde(rename = "nome")]
    pub name: String,
    /// The definite article that goes before the name: "o", "a" or "the".
    #[serde(rename = "artigo", default, skip_serializing_if = "is_default")]
    pub article: String,
    /// One of the examples, or any word of the game master's.
    #[serde(rename = "tipo", default, skip_serializing_if = "is_default")]
    pub kind: ArticleKind,
    #[serde(rename = "descricao", default, skip_serializing_if = "is_default")]
    pub description: String,
    /// A secret, which is revealed only by itself.
    #[serde(rename = "segredo", default, skip_serializing_if = "is_default")]
    pub secret: String,
    #[serde(rename = "campos", default, skip_serializing_if = "is_default")]
    pub own_fields: Vec<OwnField>,
    /// The kingdom, city, place or article that it is in.
    #[serde(rename = "dentro_de", default, skip_serializing_if = "is_default")]
    pub parent: Option<Reference>,
    /// The records that it has to do with. Players have to learn them.
    #[serde(rename = "ligacoes", default, skip_serializing_if = "is_default")]
    pub related: Vec<Reference>,
    /// Key of the lore that it was made from.
    #[serde(rename = "modelo", default, skip_serializing_if = "is_default")]
    pub template: String,
    #[serde(rename = "mestre", default, skip_serializing_if = "is_default")]
    pub marks: Marks,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

/// A field that the game master named, such as an item's weight or a god's symbol.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export, export_to = "world/")]
pub struct OwnField {
    #[serde(rename = "nome")]
    pub name: String,
    #[serde(rename = "valor")]
    pub value: String,
    /// Whether players who know the article see this field.
    #[serde(rename = "publico", default, skip_serializing_if = "is_default")]
    pub is_public: bool,
}

/// A person with no known home. The fields are those of a character, who must have a city.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Wanderer {
    pub id: WandererId,
    #[serde(rename = "nome")]
    pub name: String,
    #[serde(rename = "idade")]
    pub age: u32,
    #[serde(rename = "papel")]
    pub trade: String,
    #[serde(rename = "traco")]
    pub temper: String,
    #[serde(rename = "objetivo_pessoal")]
    pub want: String,
    #[serde(rename = "genero", default, skip_serializing_if = "is_default")]
    pub gender: Gender,
    #[serde(rename = "aparencia", default, skip_serializing_if = "is_default")]
    pub look: String,
    #[serde(rename = "maneira", default, skip_serializing_if = "is_default")]
    pub manner: String,
    /// A secret, which is revealed only by itself.
    #[serde(rename = "segredo", default, skip_serializing_if = "is_default")]
    pub secret: String,
    #[serde(rename = "morte_turno", default, skip_serializing_if = "is_default")]
    pub died: Option<u32>,
    #[serde(rename = "linhagem", default, skip_serializing_if = "is_default")]
    pub ancestry: String,
    #[serde(rename = "pronomes", default, skip_serializing_if = "is_default")]
    pub pronouns: String,
    /// Factions, or articles. Players have to learn them.
    #[serde(rename = "membro_de", default, skip_serializing_if = "is_default")]
    pub factions: Vec<Reference>,
    #[serde(rename = "mestre", default, skip_serializing_if = "is_default")]
    pub marks: Marks,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

impl Collection {
    /// Where this list's records are kept while they have no city: another list and, if that is the
    /// articles, their kind.
    pub fn without_city(self) -> Option<(Self, ArticleKind)> {
        match self {
            Self::Npcs => Some((Self::Wanderers, ArticleKind::default())),
            Self::Places => Some((Self::Articles, ArticleKind::Place)),
            Self::Factions => Some((Self::Articles, ArticleKind::Faction)),
            Self::Quests => Some((Self::Articles, ArticleKind::Quest)),
            _ => None,
        }
    }

    /// Whether its records may be called by one word of their names.
    pub fn is_people(self) -> bool {
        matches!(self, Self::Npcs | Self::Wanderers)
    }
}

impl World {
    /// The list and row of each record that would be in `list` if it had a city.
    pub fn without_city(&self, list: Collection) -> Vec<(Collection, usize)> {
        let Some((kept_in, kind)) = list.without_city() else {
            return Vec::new();
        };
        let rows = 0..self.count(kept_in);
        let rows = rows.filter(|&row| kept_in.is_people() || self.articles[row].kind == kind);
        rows.map(|row| (kept_in, row)).collect()
    }

    /// What a place or an article is in.
    pub fn parent_of(&self, list: Collection, id: &str) -> Option<&Reference> {
        let row = self.row_of(list, id)?;
        match list {
            Collection::Articles => self.articles[row].parent.as_ref(),
            Collection::Places => self.places[row].parent.as_ref(),
            _ => None,
        }
    }

    /// The record that one became when it was moved to another list.
    pub fn moved_to(&self, list: Collection, id: &str) -> Option<&Reference> {
        self.find_deleted(list, id)?.moved_to.as_ref()
    }
}
