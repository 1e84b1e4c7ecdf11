//! The list of what players may see. Their copy of the world starts empty, and a record or field
//! that is not copied here stays out of it, including any that a later format adds.

use super::knowledge::Known;
use super::schemes::is_traced;
use crate::geography::roads;
use crate::model::Collection::*;
use crate::model::*;

trait Allowed: Record {
    /// A copy with only the fields that its marks show.
    fn allowed(&self) -> Self;
}

macro_rules! allowed {
    ($($type:ident: $($field:ident $key:literal),*;)*) => {$(
        impl Allowed for $type {
            #[allow(clippy::needless_update, reason = "a field that is added later is withheld")]
            fn allowed(&self) -> Self {
                let shows = |key| self.marks.shows(Self::COLLECTION, key);
                Self {
                    id: self.id.clone(),
                    $($field: if shows($key) { self.$field.clone() } else { Default::default() },)*
                    marks: marks(&self.marks),
                    ..Self::default()
                }
            }
        }
    )*};
}

allowed! {
    Kingdom: name "nome", government "governo", biome "bioma", culture "cultura", resource "recurso",
        conflict "conflito", custom "costume", capital "capital_id", cities "cidade_ids",
        ruler "governante_id", faith "fe_id", people "povo_id", allies "aliado_ids", rivals "rival_ids",
        enemies "inimigo_ids";
    City: name "nome", kingdom "reino_id", kind "tipo", population "populacao",
        description "descricao", npcs "npc_ids", cell "celula", point "ponto", now "situacao",
        normal "situacao_normal", normal_population "populacao_normal", reasons "motivos",
        ruined "arruinada", reputation "reputacao", held_by "dominada_por";
    Npc: name "nome", age "idade", trade "papel", temper "traco", city "cidade_id",
        kingdom "reino_id", gender "genero", look "aparencia", manner "maneira", died "morte_turno",
        want "objetivo_pessoal", secret "segredo", jailed "prisao_turno", arrived "chegada_turno",
        ancestry "linhagem", pronouns "pronomes", factions "membro_de";
    Wanderer: name "nome", age "idade", trade "papel", temper "traco", gender "genero",
        look "aparencia", manner "maneira", died "morte_turno", want "objetivo_pessoal",
        secret "segredo", ancestry "linhagem", pronouns "pronomes", factions "membro_de";
    Article: name "nome", article "artigo", kind "tipo", description "descricao", secret "segredo",
        own_fields "campos", parent "dentro_de", related "ligacoes";
    Monster: name "nome", article "artigo", level "nivel", habitat "habitat", danger "perigo",
        nature "natureza", description "descricao", statistics "estatisticas", weakness "fraqueza";
    Quest: title "titulo", objective "objetivo", city "cidade_origem_id", kingdom "reino_id",
        level "nivel_recomendado", reward "recompensa", state "estado", beaten "vencida",
        giver "contratante_id", motive "motivo", place "lugar_id", deadline "turno_limite",
        cause "causa_id", previous "anterior_id", threat "ameaca", complication "complicacao",
        kind "tipo", alone "ameaca_solitaria";
    Relation: a "npc_a_id", b "npc_b_id", kind "tipo", description "descricao",
        intensity "intensidade";
    Event: kind "tipo", title "titulo", description "descricao", impact "impacto", city "cidade_id",
        kingdom "reino_id", npc "npc_envolvido_id", start "turno_inicio", duration "duracao_turnos",
        end "turno_fim", state "estado", other_city "outra_cidade_id", causes "causas",
        quest "missao_id", effects "efeitos", scheme "trama_id", days_into_turn "turno_inicio";
    Note: title "titulo", text "texto", turn "turno", date "data";
    Place: name "nome", article "artigo", city "cidade_id", description "descricao", keeper "npc_id",
        cell "celula", monster "monstro_id", parent "dentro_de";
    Faction: name "nome", article "artigo", city "cidade_id", leader "lider_id",
        description "descricao", secret "segredo", aim "objetivo", allies "aliado_ids",
        enemies "inimigo_ids", reputation "reputacao";
    Rumour: city "cidade_id", text "texto", truth "verdade", event "evento_id", turn "turno",
        heard_in "ouvido_em", stale "esquecido_turno";
    Scheme: title "titulo", villain "vilao_id", guise "vilao_id", faction "vilao_id", goal "objetivo",
        motive "motivo", base "base_id", lieutenants "tenente_ids", steps "passos", state "estado",
        end "turno_fim";
    Route: a "cidade_a_id", b "cidade_b_id", kind "tipo", km "km", days "dias", cells "celulas",
        closed_by "fechada_por";
    Hero: name "nome", player "jogador", calling "vocacao", description "descricao", level "nivel",
        experience "experiencia", statistics "estatisticas", energy "energia", wounds "ferimentos",
        fatigue "cansaco", absent "ausente", powers "poderes", items "itens", ancestry "linhagem",
        pronouns "pronomes", factions "membro_de";
}

/// The marks that players get. The keys of hidden fields stay, so that a withheld number is not
/// shown as a zero.
fn marks(whole: &Marks) -> Marks {
    let has_face = !whole.hides("nome") && !whole.hides("aparencia");
    Marks {
        hidden_fields: whole.hidden_fields.clone(),
        players_text: whole.players_text.clone(),
        portrait: whole.portrait.clone().filter(|_| has_face),
        pin: whole.pin.filter(|pin| pin.revealed),
        ..Marks::default()
    }
}

/// Copies the known records of `table`. `amend` removes from each whatever would give away another
/// record's secret.
fn known_of<T: Allowed>(known: &Known, table: &Table<T>, amend: impl Fn(&mut T)) -> Table<T> {
    let rows = (0..table.len()).filter(|&row| known.has(T::COLLECTION, row));
    let mut seen = Table::with_capacity(rows.clone().count());
    for row in rows {
        let mut record = table[row].allowed();
        record.forget(&|list, id| known.marks(list, id).is_none());
        amend(&mut record);
        seen.insert(record);
    }
    seen
}

/// The players' copy of the world. Its texts still hold secret names, which `redaction` removes
/// next.
pub(super) fn copy(known: &Known) -> World {
    let whole = known.world;
    let leave_realm = |city: &CityId, kingdom: &mut KingdomId| {
        if !known.shows(Cities, city, "reino_id") {
            *kingdom = KingdomId::default();
        }
    };
    let monsters = known_of(known, &whole.monsters, |monster| {
        monster
            .statistics
            .iter_mut()
            .for_each(|it| it.extra.clear());
    });
    let threats: foldhash::HashSet<&str> = monsters.iter().map(Record::label).collect();
    let mut seen = World {
        format: whole.format,
        // The seed, or the name and the time that one is derived from, would forge the world again.
        metadata: Metadata {
            name: whole.metadata.name.clone(),
            generator: whole.metadata.generator.clone(),
            language: whole.metadata.language,
            ..Metadata::default()
        },
        kingdoms: known_of(known, &whole.kingdoms, |kingdom| {
            let is_held = |city: &CityId| known.shows(Cities, city, "reino_id");
            kingdom.cities.retain(is_held);
            // A stance that either kingdom hides is hidden in both.
            let lists = [
                &mut kingdom.enemies,
                &mut kingdom.rivals,
                &mut kingdom.allies,
            ];
            for (list, stance) in lists.into_iter().zip(Stance::LISTED) {
                list.retain(|other| known.shows(Kingdoms, other, stance.key()));
            }
            kingdom
                .capital
                .take_if(|city| !is_held(city) || !known.shows(Cities, city, "tipo"));
        }),
        cities: known_of(known, &whole.cities, |city| amend_city(known, city)),
        npcs: known_of(known, &whole.npcs, |npc| {
            leave_realm(&npc.city, &mut npc.kingdom)
        }),
        quests: known_of(known, &whole.quests, |quest| {
            leave_realm(&quest.city, &mut quest.kingdom);
            if !threats.contains(quest.threat.as_str()) {
                quest.threat.clear();
            }
        }),
        relations: known_of(known, &whole.relations, |_| {}),
        events: known_of(known, &whole.events, |event| amend_event(known, event)),
        notes: known_of(known, &whole.notes, |_| {}),
        places: known_of(known, &whole.places, |_| {}),
        factions: known_of(known, &whole.factions, |_| {}),
        rumours: known_of(known, &whole.rumours, |_| {}),
        schemes: known_of(known, &whole.schemes, super::schemes::amend),
        articles: known_of(known, &whole.articles, |article| {
            article.own_fields.retain(|it| it.is_public);
        }),
        wanderers: known_of(known, &whole.wanderers, |_| {}),
        routes: known_of(known, &whole.routes, |_| {}),
        heroes: known_of(known, &whole.heroes, |hero| {
            hero.statistics.extra.clear();
            (hero.powers.iter_mut().chain(&mut hero.items)).for_each(|it| it.extra.clear());
        }),
        party: Party {
            coins: whole.party.coins,
            fights: whole.party.fights,
            ..Party::default()
        },
        plans: super::plans::copy(known),
        pasts: whole.pasts.clone(),
        bulletin: whole
            .bulletin
            .as_deref()
            .map(|it| bulletin(known, it).into()),
        map: whole.map.as_deref().map(|it| map(it).into()),
        monsters: monsters.clone(),
        ..World::default()
    };
    seen.set_turn(whole.turn());
    seen.keep_pasts(|city| city.marks.hidden_fields.is_empty());
    let is_charted = |id: &CityId| known.shows(Cities, id, "celula");
    (seen.routes).retain(|it| is_charted(&it.a) && is_charted(&it.b) && it.cells.0.len() > 1);
    if !whole.cities.iter().all(|city| is_charted(&city.id)) {
        roads::redraw_provinces(&mut seen);
    }
    crate::days::show_to_players(whole, &mut seen);
    seen
}

fn shows_stat(known: &Known, city: &CityId, stat: Stat) -> bool {
    match stat {
        Stat::Population => known.shows(Cities, city, "populacao"),
        _ => known.shows(Cities, city, "situacao"),
    }
}

fn amend_city(known: &Known, city: &mut City) {
    city.npcs.retain(|npc| known.shows(Npcs, npc, "cidade_id"));
    city.reasons
        .retain(|reason| shows_stat(known, &city.id, reason.stat));
    if city.marks.hides("populacao") {
        city.normal_population = 0;
    }
    if city.marks.hides("situacao") {
        city.normal = Gauges::default();
    }
    if city.cell.is_none() {
        city.point = None;
    }
    if city.kind == CityKind::Capital && !known.shows(Kingdoms, &city.kingdom, "capital_id") {
        city.kind = CityKind::City;
    }
    city.now.extra.clear();
    city.normal.extra.clear();
}

fn amend_event(known: &Known, event: &mut Event) {
    event.effects.retain(|change| match change {
        Change::Stat { city, stat, .. } => shows_stat(known, city, *stat),
        Change::Relation { relation, .. } => known.shows(Relations, relation, "intensidade"),
        Change::Reputation { city, .. } => known.shows(Cities, city, "reputacao"),
        Change::Favour { faction, .. } => known.shows(Factions, faction, "reputacao"),
        Change::Lair { place, .. } => known.shows(Places, place, "monstro_id"),
        Change::Scheme { .. } => false,
        _ => true,
    });
    // The sign of a step ends when the step happens, so its true end would give the clock away.
    let whole = known.world.events.get(&event.id);
    let is_sign = whole.is_some_and(|it| it.template == "step/sign");
    if is_sign && event.state == EventState::Active && event.duration > 0 {
        event.duration = (known.world.turn() + 1).saturating_sub(event.start).max(3);
        event.end = if event.end > 0 {
            event.start + event.duration
        } else {
            0
        };
    }
    // A chain of causes would show that several troubles have one author.
    let is_untraced = |id: &EventId| {
        let event = known.world.events.get(id);
        event.is_some_and(|it| it.scheme.is_some() && !is_traced(known, it))
    };
    let is_of_a_scheme = |id: &EventId| {
        known
            .world
            .events
            .get(id)
            .is_some_and(|it| it.scheme.is_some())
    };
    if is_untraced(&event.id) {
        event.scheme = None;
        event.causes.retain(|it| !is_of_a_scheme(it));
    } else if event.scheme.is_some() {
        event.causes.retain(|it| !is_untraced(it));
    }
    if event
        .city
        .as_ref()
        .is_some_and(|city| !known.shows(Cities, city, "reino_id"))
    {
        event.kingdom = None;
    }
    // The character of a quest's ending is its giver.
    if event
        .quest
        .as_ref()
        .is_some_and(|quest| !known.shows(Quests, quest, "contratante_id"))
    {
        event.npc = None;
    }
}

fn bulletin(known: &Known, whole: &Bulletin) -> Bulletin {
    let mut seen = whole.clone();
    let is_unknown = |list, id: &str| known.marks(list, id).is_none();
    seen.began.forget(&is_unknown);
    seen.ended.forget(&is_unknown);
    seen.offered.forget(&is_unknown);
    seen.moves.retain(|it| shows_stat(known, &it.city, it.stat));
    seen
}

fn map(whole: &Map) -> Map {
    let river = |river: &River| River {
        extra: Extra::new(),
        ..river.clone()
    };
    let region = |region: &Region| Region {
        extra: Extra::new(),
        ..region.clone()
    };
    Map {
        columns: whole.columns,
        rows: whole.rows,
        km_per_cell: whole.km_per_cell,
        altitude: whole.altitude.clone(),
        temperature: whole.temperature.clone(),
        rain: whole.rain.clone(),
        biomes: whole.biomes.clone(),
        provinces: whole.provinces.clone(),
        seats: whole.seats.clone(),
        rivers: whole.rivers.iter().map(river).collect(),
        regions: whole.regions.iter().map(region).collect(),
        shape: whole.shape,
        climate: whole.climate,
        claims: whole.claims.clone(),
        picture: whole.picture.clone(),
        extent: whole.extent,
        ..Map::default()
    }
}
