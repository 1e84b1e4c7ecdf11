//! The flags that say what kind of world to forge.

use world::Idea;
use world::model::{ClimateKind, LandShape, Livelihood, Politics, Premise, Tone, fold};

#[derive(clap::Args)]
#[command(next_help_heading = "Your idea")]
pub struct IdeaFlags {
    /// The shape of the land: continent, archipelago, inland-sea, peninsula or two-shores
    #[arg(long, visible_alias = "land", value_name = "SHAPE", value_parser = land)]
    terra: Option<LandShape>,
    /// cold, temperate, arid or tropical [default: it varies from north to south]
    #[arg(long, visible_alias = "climate", value_name = "CLIMATE", value_parser = climate)]
    clima: Option<ClimateKind>,
    /// wry, heroic, grim, eerie or whimsical [default: wry]
    #[arg(long, visible_alias = "tone", value_name = "TONE")]
    tom: Option<Tone>,
    /// What the kingdoms live by: trade, war, faith, learning or farming [default: mixed]
    #[arg(long, visible_alias = "livelihood", value_name = "WAY")]
    vocacao: Option<Livelihood>,
    /// How the kingdoms stand with each other: rivals, war or allies [default: mixed]
    #[arg(long, visible_alias = "politics", value_name = "STANCE")]
    politica: Option<Politics>,
    /// Who lives there: "humans,dwarves", or your own, as "Tidefolk: gilled pearl divers". Repeatable
    #[arg(long, visible_alias = "peoples", value_name = "PEOPLES")]
    povos: Vec<String>,
    /// Peoples or creatures that must not appear, such as "elves,dragons"
    #[arg(
        long,
        visible_alias = "without",
        value_name = "WORDS",
        value_delimiter = ','
    )]
    sem: Vec<String>,
    /// A god, such as "a dying sun god" or "Orun: a dying sun god". The first is the chief. Repeatable
    #[arg(long, visible_alias = "god", value_name = "GOD")]
    deus: Vec<String>,
    /// The party's level, from 1 to 20
    #[arg(long, visible_alias = "level", value_name = "N", value_parser = clap::value_parser!(u32).range(1..=20))]
    nivel: Option<u32>,
    /// The central threat, in your own words or by a key of the lore
    #[arg(long, visible_alias = "threat", value_name = "THREAT")]
    ameaca: Option<String>,
}

/// The one of `choices` that `word` names, in either language.
pub fn chosen<T: Copy>(word: &str, choices: &[(T, [&str; 2])]) -> Result<T, String> {
    let word = fold(word).replace([' ', '_'], "-");
    let found = choices.iter().find(|it| it.1.contains(&&*word));
    found.map(|it| it.0).ok_or_else(|| {
        let both = |(_, [portuguese, english]): &(T, [&str; 2])| match portuguese == english {
            true => english.to_string(),
            false => format!("{english} ({portuguese})"),
        };
        let names: Vec<_> = choices.iter().map(both).collect();
        format!("choose one of {}", names.join(", "))
    })
}

fn land(word: &str) -> Result<LandShape, String> {
    chosen(word, &LandShape::ALL.map(|it| (it, it.names())))
}

fn climate(word: &str) -> Result<ClimateKind, String> {
    chosen(word, &ClimateKind::ALL.map(|it| (it, it.names())))
}

impl IdeaFlags {
    pub fn idea(&self) -> Idea {
        // The words after a colon describe one people, and may have commas of their own.
        let peoples = (self.povos.iter())
            .flat_map(|it| it.split(|letter| letter == ',' && !it.contains(':')));
        Idea {
            land: self.terra,
            climate: self.clima,
            premise: Premise {
                tone: self.tom.unwrap_or_default(),
                livelihood: self.vocacao.unwrap_or_default(),
                politics: self.politica.unwrap_or_default(),
                peoples: trimmed(peoples),
                without: trimmed(self.sem.iter().map(String::as_str)),
                gods: trimmed(self.deus.iter().map(String::as_str)),
                level: self.nivel.unwrap_or(0),
                threat: self.ameaca.as_deref().unwrap_or("").trim().into(),
            },
        }
    }

    /// The first flag given, of those about the land.
    pub fn land_flag(&self) -> Option<&'static str> {
        (self.terra.map(|_| "--terra")).or(self.clima.map(|_| "--clima"))
    }

    /// The first flag given.
    pub fn any_flag(&self) -> Option<&'static str> {
        let flags = [
            ("--tom", self.tom.is_some()),
            ("--vocacao", self.vocacao.is_some()),
            ("--politica", self.politica.is_some()),
            ("--povos", !self.povos.is_empty()),
            ("--sem", !self.sem.is_empty()),
            ("--deus", !self.deus.is_empty()),
            ("--nivel", self.nivel.is_some()),
            ("--ameaca", self.ameaca.is_some()),
        ];
        (self.land_flag()).or(flags.into_iter().find(|it| it.1).map(|it| it.0))
    }
}

fn trimmed<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<String> {
    let texts = texts.map(str::trim).filter(|it| !it.is_empty());
    texts.map(Into::into).collect()
}
