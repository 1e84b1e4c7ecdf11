//! A model as an author of lineages.

use html_check::Run;
use lineage::authorship::Format;
use lineage::progress::Reporter;
use lineage::run::{Author, Output, Task};
use lineage::{Archive, Cause, Commission, Lineage, Refusal, Version};

use crate::connection::Connection;
use crate::conversation::Conversation;
use crate::format::html::Html;
use crate::format::rule_language::RuleLanguage;
use crate::format::{GameFormat, Resources};
use crate::memo::{Measurements, Memo};
use crate::recall::{MechanicLibrary, Recollection, Words};
use crate::record::Discovery;
use crate::version_writer::VersionWriter;

pub struct ModelAuthor<'a> {
    connection: Connection<'a>,
    format: Box<dyn GameFormat + 'a>,
    archive: &'a Archive,
    library: MechanicLibrary<'a>,
    memo: Memo<'a>,
}

impl<'a> ModelAuthor<'a> {
    /// `archive` and `discoveries` are the mechanics that were stored when the lineage began. Given
    /// `measurements`, it keeps what it measures there, and measures nothing that is there already.
    pub fn new(
        commission: &Commission,
        archive: &'a Archive,
        discoveries: &[Discovery],
        connection: Connection<'a>,
        resources: Resources<'a>,
        measurements: Option<&'a dyn Measurements>,
    ) -> Self {
        let memo = Memo(measurements);
        let format: Box<dyn GameFormat> = match commission.format {
            Format::Html => Box::new(Html::new(commission, discoveries, resources, memo)),
            Format::Rules => Box::new(RuleLanguage::new(commission.seed, archive, resources)),
        };
        Self {
            connection,
            format,
            archive,
            library: MechanicLibrary::new(archive.entries(), discoveries, commission.format),
            memo,
        }
    }
}

impl Author for ModelAuthor<'_> {
    fn work(
        &mut self,
        lineage: &Lineage,
        task: Task,
        reporter: Reporter,
    ) -> Result<Output, Refusal> {
        let state = &lineage.state;
        let (commission, parent) = match (&lineage.commission, task) {
            (Some(commission), Task::First) => (commission, None),
            (Some(commission), Task::Children { parent, .. }) => {
                (commission, state.find(parent).or(state.versions.last()))
            }
            _ => return Err(Cause::ComposerOnly.because("only the composer can do this work.")),
        };
        let (id, number) = state.next_id();
        let runs = commission.recorded_runs(number).iter();
        let runs = runs.filter_map(|it| Run::read(it).ok());
        self.format.play_with(runs.collect(), state.effort);
        let topic = topic(commission, parent, number);
        let writer = VersionWriter {
            conversation: Conversation::new(
                &mut self.connection,
                reporter,
                commission.seed,
                number,
            ),
            format: &mut *self.format,
            memo: self.memo,
            archive: self.archive,
            library: &self.library,
            memory: Recollection::of(&state.versions, &topic),
            topic,
            state,
            commission,
            parent,
            id,
            number,
        };
        match &commission.origin {
            Some(origin) if task == Task::First => writer.adopt(origin),
            _ => writer.write(),
        }
    }
}

/// The words of the idea, which count three times, of the parent's hints and of the pins.
fn topic(commission: &Commission, parent: Option<&Version>, number: u32) -> Words {
    let taste = commission.taste(number);
    let hints = parent
        .iter()
        .flat_map(|it| &it.mechanics)
        .map(|it| &it.hint);
    let texts = hints.chain(&taste.pinned).chain([&commission.idea; 3]);
    Words::of(&texts.map(String::as_str).collect::<Vec<_>>().join(" "))
}
