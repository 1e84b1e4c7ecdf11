//! The free text of each record, field by field.

use super::*;

/// Visits a record's free text. Each field goes by its key in the file. A nested field joins both
/// keys and any index, as in `escolhas_0_resultado`.
pub(crate) trait Prose {
    fn fields<'t>(&'t self, found: &mut dyn FnMut(&str, &'t str));
    fn fields_mut(&mut self, found: &mut dyn FnMut(&str, &mut String));

    fn texts<'t>(&'t self, found: &mut dyn FnMut(&'t str)) {
        self.fields(&mut |_, text| found(text));
    }

    fn field(&self, key: &str) -> Option<&str> {
        let mut wanted = None;
        self.fields(&mut |own, text| wanted = wanted.or((own == key).then_some(text)));
        wanted
    }

    fn set_field(&mut self, key: &str, mut value: String) {
        self.fields_mut(&mut |own, text| {
            if own == key {
                *text = std::mem::take(&mut value);
            }
        });
    }
}

impl<T: Prose> Prose for Option<T> {
    fn fields<'t>(&'t self, found: &mut dyn FnMut(&str, &'t str)) {
        self.iter().for_each(|item| item.fields(found));
    }

    fn fields_mut(&mut self, found: &mut dyn FnMut(&str, &mut String)) {
        self.iter_mut().for_each(|item| item.fields_mut(found));
    }
}

impl<T: Prose> Prose for Vec<T> {
    fn fields<'t>(&'t self, found: &mut dyn FnMut(&str, &'t str)) {
        for (n, item) in self.iter().enumerate() {
            item.fields(&mut |key, text| found(&format!("{n}_{key}"), text));
        }
    }

    fn fields_mut(&mut self, found: &mut dyn FnMut(&str, &mut String)) {
        for (n, item) in self.iter_mut().enumerate() {
            item.fields_mut(&mut |key, text| found(&format!("{n}_{key}"), text));
        }
    }
}

macro_rules! prose {
    ($($type:ty: $($field:ident $key:literal)* $([$($inner:ident $outer:literal)*])?;)*) => {$(
        #[allow(unused_variables, reason = "a route has no text")]
        impl Prose for $type {
            fn fields<'t>(&'t self, found: &mut dyn FnMut(&str, &'t str)) {
                $(found($key, &self.$field);)*
                $($(self.$inner.fields(&mut |key, text| found(&[$outer, key].join("_"), text));)*)?
            }

            fn fields_mut(&mut self, found: &mut dyn FnMut(&str, &mut String)) {
                $(found($key, &mut self.$field);)*
                $($(self.$inner.fields_mut(&mut |key, text| found(&[$outer, key].join("_"), text));)*)?
            }
        }
    )*};
}

prose! {
    Kingdom: name "nome" government "governo" biome "bioma" culture "cultura" resource "recurso"
        conflict "conflito" custom "costume";
    City: name "nome" description "descricao";
    Npc: name "nome" trade "papel" temper "traco" want "objetivo_pessoal" look "aparencia"
        manner "maneira" secret "segredo" ancestry "linhagem" pronouns "pronomes";
    Wanderer: name "nome" trade "papel" temper "traco" want "objetivo_pessoal" look "aparencia"
        manner "maneira" secret "segredo" ancestry "linhagem" pronouns "pronomes";
    Article: name "nome" description "descricao" secret "segredo" [own_fields "campos"];
    OwnField: name "nome" value "valor";
    Monster: name "nome" habitat "habitat" danger "perigo" description "descricao"
        weakness "fraqueza";
    Quest: title "titulo" objective "objetivo" threat "ameaca" reward "recompensa" motive "motivo"
        complication "complicacao" clues "pistas" obstacle "obstaculo"
        [choices "escolhas" neglect "se_ignorada"];
    Outcome: choice "escolha" result "resultado";
    Relation: description "descricao";
    Event: title "titulo" description "descricao" impact "impacto";
    Note: title "titulo" text "texto" date "data";
    Place: name "nome" description "descricao";
    Faction: name "nome" description "descricao" secret "segredo" aim "objetivo";
    Rumour: text "texto" truth "verdade";
    Route: ;
    Scheme: title "titulo" guise "fachada" goal "objetivo" motive "motivo" terms "acordo"
        [steps "passos"];
    SchemeStep: plan "plano" sign_title "sinal_titulo" sign "sinal" quest_title "missao_titulo"
        quest_objective "missao_objetivo" title "titulo" result "resultado" deed "feito"
        foiled "se_frustrado" adaptation "adaptacao" [clues "pistas"];
    Clue: text "texto";
    Hero: name "nome" player "jogador" calling "vocacao" description "descricao"
        ancestry "linhagem" pronouns "pronomes" [powers "poderes" items "itens"];
    Asset: name "nome" description "descricao";
    River: name "nome";
    Region: name "nome";
    Map: [rivers "rios" regions "regioes"];
}
