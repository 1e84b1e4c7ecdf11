//! One figure beside its budget. It passes between processes as a line of fields between tabs,
//! which `web/tests/budget.ts` writes too.

const MARK: &str = "row";

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    what: String,
    measured: f64,
    unit: String,
    /// Whether the budget is the least that will do, and not the most.
    is_floor: bool,
    budget: f64,
    /// Its baseline, from the same run.
    beside: String,
}

impl Row {
    pub fn at_most(budget: f64, unit: &str, what: &str, measured: f64) -> Self {
        Self {
            what: what.into(),
            measured,
            unit: unit.into(),
            is_floor: false,
            budget,
            beside: String::new(),
        }
    }

    pub fn at_least(budget: f64, unit: &str, what: &str, measured: f64) -> Self {
        Self {
            is_floor: true,
            ..Self::at_most(budget, unit, what, measured)
        }
    }

    pub fn beside(self, baseline: impl Into<String>) -> Self {
        Self {
            beside: baseline.into(),
            ..self
        }
    }

    pub fn report(&self) {
        println!("{}", self.line());
    }

    fn line(&self) -> String {
        let Self {
            what,
            measured,
            unit,
            budget,
            beside,
            ..
        } = self;
        let bound = if self.is_floor { "least" } else { "most" };
        format!("{MARK}\t{what}\t{measured}\t{unit}\t{bound}\t{budget}\t{beside}")
    }

    /// `None` for any other line.
    pub fn read(line: &str) -> Option<Self> {
        let fields: Vec<&str> = line.split('\t').collect();
        let [MARK, what, measured, unit, bound, budget, beside] = fields[..] else {
            return None;
        };
        let row = Self::at_most(budget.parse().ok()?, unit, what, measured.parse().ok()?);
        Some(Self {
            is_floor: bound == "least",
            ..row.beside(beside)
        })
    }

    /// What, the budget, the figure and its baseline, for a table in Markdown.
    pub fn cells(&self) -> [String; 4] {
        let (measured, budget) = (self.figure(self.measured), self.figure(self.budget));
        let (is_met, budget) = match self.is_floor {
            true => (self.measured >= self.budget, format!("at least {budget}")),
            false => (self.measured <= self.budget, budget),
        };
        let measured = match is_met {
            true => measured,
            false => format!("**{measured}, missed**"),
        };
        [self.what.clone(), budget, measured, self.beside.clone()]
    }

    /// Three significant digits, or all the whole ones.
    fn figure(&self, number: f64) -> String {
        let decimals = [100.0, 10.0, 1.0, 0.1, 0.01]
            .iter()
            .filter(|&&it| number < it);
        let text = format!("{number:.*}", decimals.count());
        let text = match text.contains('.') {
            true => text.trim_end_matches('0').trim_end_matches('.'),
            false => &text,
        };
        format!("{text} {}", self.unit).trim_end().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_comes_back_from_its_line_and_other_lines_are_not_rows() {
        let row = Row::at_least(1.7, "times", "Two threads", 1.85).beside("One: 4 s");
        assert_eq!(Row::read(&row.line()), Some(row));
        assert_eq!(Row::read("rowing\t1"), None);
    }

    #[test]
    fn a_miss_is_marked_on_either_side_even_if_rounding_hides_it() {
        let measured = |row: Row| row.cells()[2].clone();
        assert_eq!(measured(Row::at_most(0.15, "s", "", 0.03149)), "0.0315 s");
        assert_eq!(measured(Row::at_most(100.0, "", "", 100.0)), "100");
        assert_eq!(
            measured(Row::at_most(5.0, "s", "", 5.001)),
            "**5 s, missed**"
        );
        assert_eq!(measured(Row::at_least(3.0, "", "", 2.5)), "**2.5, missed**");
        assert_eq!(
            measured(Row::at_most(5.0, "", "", f64::NAN)),
            "**NaN, missed**"
        );
    }
}
