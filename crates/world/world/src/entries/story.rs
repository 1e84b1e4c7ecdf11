//! Entries for quests, events, rumours and notes.

use super::{EntryBuilder, FactKind, Span};
use crate::model::*;
use crate::story::why::{describe, foresee};

impl EntryBuilder<'_> {
    pub(super) fn quest(&mut self, quest: &Quest) {
        let (writer, world) = (self.writer, self.writer.world);
        self.tag(writer.word(quest.state.token()));
        self.tag(writer.word(quest.kind.token()));
        if writer.view.audience == crate::Audience::GameMaster && !writer.by_id {
            self.tag(quest.id.to_string());
        }
        if self.knows("nivel_recomendado") && quest.level > 0 {
            self.tag(writer.phrase("level", &[&quest.level]));
        }
        let deadline = quest
            .deadline
            .filter(|_| quest.state == QuestState::Available);
        self.tag(
            deadline
                .map(|turn| world.dated(&writer.phrase("deadline", &[&turn]), turn))
                .unwrap_or_default(),
        );
        self.entry.text = quest.motive.clone();
        self.fact("objective", &quest.objective);
        self.link("giver", &quest.giver);
        let places = [writer.link(&quest.place), writer.link(&quest.city)]
            .into_iter()
            .flatten();
        self.lines(
            "where",
            FactKind::Plain,
            [places
                .flat_map(|place| [", ".into(), place])
                .skip(1)
                .collect()],
        );
        let monster = world
            .monsters
            .iter()
            .position(|monster| !quest.threat.is_empty() && monster.name == quest.threat);
        self.lines(
            "threat",
            FactKind::Plain,
            monster.map(|row| vec![writer.link_row(Collection::Monsters, row)]),
        );
        self.fact("reward", &quest.reward);
        self.link("follows", &quest.previous);
        self.link(
            "because",
            &quest.cause.clone().filter(|_| quest.previous.is_none()),
        );
        self.part_of(&quest.scheme);
        let truth = match quest.kind {
            QuestKind::Mystery => "answer",
            _ => "complication",
        };
        self.secret(truth, &quest.complication);
        self.secret("clues", &quest.clues);
        self.step_clues(quest);
        self.secret("obstacle", &quest.obstacle);
        // The app shows the endings itself, as buttons.
        if quest.is_open() && !writer.by_id {
            for (number, choice) in (1..).zip(&quest.choices) {
                self.secret(
                    &writer.phrase("choice", &[&number]),
                    &self.outcome((quest, QuestState::Done), choice),
                );
            }
            self.secret(
                "if_ignored",
                &quest
                    .neglect
                    .as_ref()
                    .map(|neglect| self.outcome((quest, QuestState::Expired), neglect))
                    .unwrap_or_default(),
            );
        }
    }

    fn outcome(&self, ending: (&Quest, QuestState), outcome: &Outcome) -> String {
        let writer = self.writer;
        let effects = foresee(writer.world, writer.lore, ending, outcome);
        let choice = if outcome.choice.is_empty() {
            String::new()
        } else {
            format!("{}. ", outcome.choice)
        };
        let effects = if effects.is_empty() {
            String::new()
        } else {
            format!(" → {}", effects.join("; "))
        };
        format!("{choice}{}{effects}", outcome.result)
    }

    pub(super) fn event(&mut self, event: &Event) {
        let writer = self.writer;
        self.tag(writer.word(event.kind.token()));
        if ["turno_inicio", "turno_fim", "duracao_turnos"]
            .iter()
            .all(|key| self.knows(key))
        {
            let turns = match event.duration {
                0 => writer.phrase("turn", &[&event.start]).to_lowercase(),
                _ => writer.phrase("turns", &[&event.start, &event.end]),
            };
            self.tag(format!("{turns} ({})", writer.world.date_of_event(event)));
        }
        self.tag(writer.word(event.phase(writer.world.turn())));
        self.entry.text = format!("{} {}", event.description, event.impact)
            .trim()
            .into();
        let involved = [
            writer.link(&event.city),
            writer.link(&event.other_city),
            writer.link(&event.npc),
            writer.link(&event.quest),
        ];
        let involved: Vec<Span> = involved
            .into_iter()
            .flatten()
            .flat_map(|link| [", ".into(), link])
            .skip(1)
            .collect();
        self.lines("involves", FactKind::Plain, [involved]);
        self.lines(
            "because",
            FactKind::Plain,
            event
                .causes
                .iter()
                .filter_map(|id| Some(vec![writer.link(id)?])),
        );
        self.part_of(&event.scheme);
        self.fact(
            "effects",
            &describe(writer.world, writer.lore, &event.effects).join("; "),
        );
    }

    pub(super) fn rumour(&mut self, rumour: &Rumour) {
        self.entry.title = format!("“{}”", self.entry.title);
        self.lines(
            "city",
            FactKind::Index,
            self.writer.link(&rumour.city).map(|link| vec![link]),
        );
        self.tag(
            rumour
                .stale
                .map_or("", |_| self.writer.word("rumour_stale")),
        );
        self.links("rumour_heard", &rumour.heard_in);
        self.link("rumour_about", &rumour.event);
        self.secret("truth", &rumour.truth);
    }

    pub(super) fn note(&mut self, note: &Note) {
        if self.knows("turno") {
            let turn = self.writer.phrase("turn", &[&note.turn]);
            self.tag(self.writer.world.dated(&turn, note.turn));
        }
        self.entry.text = note.text.clone();
    }
}
