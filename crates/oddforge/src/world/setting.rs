//! `world setting`: shows or changes the gods, faiths and peoples, and how the kingdoms stand.

use std::path::PathBuf;

use serde_json::{Value, json};
use world::entries::EntryWriter;
use world::model::{ArticleKind, Collection, Stance, fold};
use world::{Edit, Lore, Put, World};

use super::schemes::{audience, print_entry};
use super::{lookup, store};
use crate::failure::Failure;
use crate::output::{self, say};

static KINDS: [ArticleKind; 3] = [ArticleKind::God, ArticleKind::Faith, ArticleKind::Ancestry];

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("article").args(["god", "faith", "people"])))]
pub struct Setting {
    /// The world. A change is made in place, and the file as it was is kept as FILE.bak
    file: PathBuf,
    /// Add or change a god: "Orun", or "Orun: a dying sun god"
    #[arg(long, visible_alias = "deus", value_name = "NAME[: TEXT]")]
    god: Option<String>,
    /// Add or change a faith
    #[arg(long, visible_alias = "fe", value_name = "NAME[: TEXT]")]
    faith: Option<String>,
    /// Add or change an ancestry
    #[arg(long, visible_alias = "povo", value_name = "NAME[: TEXT]")]
    people: Option<String>,
    /// The god that the faith serves
    #[arg(long, visible_alias = "de", value_name = "GOD", requires = "faith", conflicts_with_all = ["god", "people"])]
    of: Option<String>,
    /// A kingdom that follows it, or is mostly of it. Repeatable
    #[arg(
        long = "in",
        visible_alias = "em",
        value_name = "KINGDOM",
        requires = "article"
    )]
    within: Vec<String>,
    /// Its secret, which players do not see
    #[arg(
        long,
        visible_alias = "segredo",
        value_name = "TEXT",
        requires = "article"
    )]
    secret: Option<String>,
    /// Give it another name, which every text then uses
    #[arg(
        long,
        visible_alias = "renomear",
        value_name = "NAME",
        requires = "article"
    )]
    rename: Option<String>,
    /// Let the players know of it
    #[arg(long, visible_alias = "revelar", requires = "article")]
    reveal: bool,
    /// Delete it
    #[arg(long, visible_alias = "remover", requires = "article", conflicts_with_all = ["of", "within", "secret", "rename", "reveal"])]
    remove: bool,
    /// Two kingdoms, to give them a --stance
    #[arg(long, visible_alias = "entre", value_name = "KINGDOM", num_args = 2, action = clap::ArgAction::Set, requires = "stance", conflicts_with = "article")]
    between: Vec<String>,
    /// allies, rivals, war or neutral
    #[arg(long, visible_alias = "postura", requires = "between")]
    stance: Option<Stance>,
    /// Let turns change that stance later
    #[arg(long, visible_alias = "mutavel", requires = "between")]
    changeable: bool,
    /// Show only what the players know
    #[arg(long, visible_alias = "jogador", conflicts_with_all = ["article", "between"])]
    player: bool,
    /// Print the articles and the kingdoms as they are in the file
    #[arg(long)]
    json: bool,
}

fn put(list: Collection, id: impl ToString, fields: Value) -> Put {
    Put {
        list,
        id: id.to_string(),
        fields: fields.as_object().cloned().unwrap_or_default(),
    }
}

/// The id of the article of `kind` that has this name or id.
fn find(world: &World, kind: &ArticleKind, name: &str) -> Option<String> {
    let mut articles = world.articles.iter().filter(|it| it.kind == *kind);
    let found = articles.find(|it| fold(&it.name) == fold(name) || it.id.as_ref() == name);
    found.map(|it| it.id.to_string())
}

fn missing(what: &str, name: &str) -> Failure {
    Failure::Unusable(format!(
        "the world has no {what} called “{name}”. Run world setting with only the file, to see them all."
    ))
}

impl Setting {
    pub fn run(self) -> Result<(), Failure> {
        let lore = Lore::built_in();
        let will_change = self.asked().is_some() || self.stance.is_some();
        let (mut world, locked) = store::open_locked_if(will_change, &self.file, lore)?;
        if let Some(locked) = locked {
            let edit = match self.asked() {
                Some((kind, words)) => self.write_article(&world, kind, words)?,
                None => self.set_stance(&world)?,
            };
            world = locked.change(world, lore, edit)?;
        }
        let view = world.view(audience(self.player));
        let (seen, writer) = (view.world(), EntryWriter::new(&view, lore));
        let of_kind =
            |kind| (0..seen.articles.len()).filter(move |&row| seen.articles[row].kind == kind);
        let rows = Vec::from_iter(KINDS.clone().into_iter().flat_map(of_kind));
        if self.json {
            return output::json(&json!({
                "articles": Vec::from_iter(rows.iter().map(|&row| &seen.articles[row])),
                "kingdoms": Vec::from_iter(seen.kingdoms.iter()),
            }));
        }
        for row in rows {
            let mut entry = writer.entry(Collection::Articles, row);
            let is_unknown = !self.player && !world.is_known(Collection::Articles, row);
            entry
                .tags
                .extend(is_unknown.then(|| "unknown to the players".into()));
            print_entry(&entry)?;
            say("")?;
        }
        for kingdom in seen.kingdoms.iter() {
            for stance in Stance::LISTED {
                let others = kingdom.with_stance(stance).iter();
                let others =
                    Vec::from_iter(others.filter_map(|id| Some(&*seen.kingdoms.get(id)?.name)));
                let key = format!("stance_{}", stance.english());
                if !others.is_empty() {
                    let label = lore.word(seen.language(), &key);
                    say(format_args!(
                        "{} · {label}: {}",
                        kingdom.name,
                        others.join(", ")
                    ))?;
                }
            }
        }
        Ok(())
    }

    fn asked(&self) -> Option<(&ArticleKind, &str)> {
        let asked = KINDS.iter().zip([&self.god, &self.faith, &self.people]);
        { asked }.find_map(|(kind, words)| Some((kind, words.as_deref()?)))
    }

    fn write_article(
        &self,
        world: &World,
        kind: &ArticleKind,
        words: &str,
    ) -> Result<Edit, Failure> {
        let list = Collection::Articles;
        let (name, description) = words.split_once(':').unwrap_or((words, ""));
        let (name, description) = (name.trim(), description.trim());
        let known = find(world, kind, name);
        if known.is_none() && (self.remove || self.rename.is_some()) {
            return Err(missing(
                Lore::built_in().word(world::Language::English, kind.token()),
                name,
            ));
        }
        let mut fields = match &known {
            Some(_) => json!({}),
            None => json!({ "nome": name, "tipo": kind }),
        };
        let id = known.or(world.unused_ids(list).next()).unwrap_or_default();
        if self.remove {
            return Ok(Edit::Delete { list, id });
        }
        let description = Some(description).filter(|it| !it.is_empty());
        let (name, secret) = (self.rename.as_deref(), self.secret.as_deref());
        for (key, text) in [
            ("nome", name),
            ("descricao", description),
            ("segredo", secret),
        ] {
            text.into_iter()
                .for_each(|it| fields[key] = it.trim().into());
        }
        if fields["nome"] == "" {
            return Err(Failure::Unusable(
                "give a name, as in \"Orun: a sun god\".".into(),
            ));
        }
        if let Some(god) = &self.of {
            let god = find(world, &ArticleKind::God, god).ok_or_else(|| missing("god", god))?;
            fields["ligacoes"] = json!([format!("verbetes/{god}")]);
        }
        if self.reveal {
            fields["mestre"] = json!({ "revelado": true });
        }
        let key = if *kind == ArticleKind::Ancestry {
            "povo_id"
        } else {
            "fe_id"
        };
        let mut records = vec![put(list, &id, fields)];
        for name in &self.within {
            let kingdom =
                &world.kingdoms[lookup::row(world, Collection::Kingdoms, "kingdom", name)?];
            let fields = json!({ key: format!("verbetes/{id}") });
            records.push(put(Collection::Kingdoms, &kingdom.id, fields));
        }
        Ok(Edit::Put {
            records,
            party: None,
        })
    }

    fn set_stance(&self, world: &World) -> Result<Edit, Failure> {
        let row =
            |at: usize| lookup::row(world, Collection::Kingdoms, "kingdom", &self.between[at]);
        let (a, b) = (&world.kingdoms[row(0)?], &world.kingdoms[row(1)?]);
        if a.id == b.id {
            return Err(Failure::Unusable(
                "--between takes two different kingdoms.".into(),
            ));
        }
        let change = |(own, other): (&world::model::Kingdom, &world::model::Kingdom)| {
            let mut fields = json!({ "mestre": { "permite_destino": self.changeable } });
            for stance in Stance::LISTED {
                let mut ids = own.with_stance(stance).to_vec();
                ids.retain(|it| *it != other.id);
                ids.extend((self.stance == Some(stance)).then(|| other.id.clone()));
                fields[stance.key()] = json!(ids);
            }
            put(Collection::Kingdoms, &own.id, fields)
        };
        Ok(Edit::Put {
            records: [(a, b), (b, a)].map(change).into(),
            party: None,
        })
    }
}
