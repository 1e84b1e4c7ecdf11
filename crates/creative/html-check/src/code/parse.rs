//! Parses one script into a flat tree, or gives the reasons why a browser would refuse it.

use std::thread;

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast_visit::Visit;
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::{SemanticBuilder, Stats};
use oxc_span::{GetSpan, SourceType};

use super::tree::{Entry, ScriptKind};
use crate::{Check, Finding};

/// V8 itself gives up at a few thousand levels.
const MAX_DEPTH: usize = 5000;
/// The parser recurses, and has no limit of its own. Each level takes at least one byte that is
/// not a letter or a digit, so this much stack for each such byte cannot run out. Only the part
/// that is used is ever backed by memory.
const STACK_PER_SYMBOL: usize = 2048;
/// A script with at most this many such bytes is parsed on the caller's stack.
const MAX_SYMBOLS_ON_OWN_STACK: usize = 100;
const MAX_FAULTS: usize = 5;
/// The source bytes for each node in typical code, for reserving memory.
const BYTES_PER_NODE: usize = 4;

/// Findings, each with its byte offset in the script.
type Faults = Vec<(usize, Finding)>;

pub fn parse(source: &str, form: ScriptKind) -> Result<Vec<Entry>, Faults> {
    let symbols = source
        .bytes()
        .filter(|it| !it.is_ascii_alphanumeric())
        .count();
    if symbols <= MAX_SYMBOLS_ON_OWN_STACK {
        return flatten(source, form);
    }
    if let Some(at) = too_many_brackets(source) {
        return Err(too_deep(at));
    }
    let parsed = thread::scope(|scope| {
        let with_large_stack =
            thread::Builder::new().stack_size((1 << 20) + symbols * STACK_PER_SYMBOL);
        with_large_stack
            .spawn_scoped(scope, || flatten(source, form))
            .ok()?
            .join()
            .ok()
    });
    parsed.unwrap_or_else(|| {
        let message = "This script is too large to read in this machine's memory.";
        Err(vec![(
            0,
            Finding::note(Check::Code, message, "Split it into smaller files."),
        )])
    })
}

/// Refuses the commonest kind of deep nesting before any memory is spent on it.
fn too_many_brackets(source: &str) -> Option<usize> {
    let (mut depth, mut quote, mut escaped) = (0usize, None, false);
    source.bytes().position(|byte| {
        match (quote, byte) {
            _ if escaped => {}
            (Some(b'"' | b'\''), b'\n') => quote = None,
            (Some(open), _) => quote = (byte != open).then_some(open),
            (None, b'"' | b'\'' | b'`') => quote = Some(byte),
            (None, b'(' | b'[' | b'{') => depth += 1,
            (None, b')' | b']' | b'}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        escaped = !escaped && byte == b'\\';
        depth > MAX_DEPTH
    })
}

fn too_deep(at: usize) -> Faults {
    let message = format!("The code is nested more than {MAX_DEPTH} levels deep.");
    let hint = "Flatten it: browsers run out of stack on such code.";
    vec![(at, Finding::fault(Check::Syntax, message, hint))]
}

fn flatten(source: &str, form: ScriptKind) -> Result<Vec<Entry>, Faults> {
    let allocator = Allocator::default();
    let options = ParseOptions {
        allow_return_outside_function: form == ScriptKind::Handler,
        parse_regular_expression: true,
        preserve_parens: false,
        ..ParseOptions::default()
    };
    let kind = match form {
        ScriptKind::Module => SourceType::mjs(),
        ScriptKind::Classic | ScriptKind::Handler => SourceType::script(),
    };
    let parsed = Parser::new(&allocator, source, kind)
        .with_options(options)
        .parse();
    let mut flat = Flattener::default();
    flat.nodes.reserve(source.len() / BYTES_PER_NODE);
    flat.visit_program(&parsed.program);
    if let Some(at) = flat.too_deep {
        return Err(too_deep(at));
    }
    // Estimating these sizes saves the builder a walk that only counts.
    let names = flat.identifiers.len() as u32;
    let builder =
        SemanticBuilder::new_compiler().with_stats(Stats::new(0, names / 8, names / 4, names));
    // This finds the errors that need scopes, such as a `let` that is declared twice.
    let checked = builder.build(&parsed.program);
    let errors = parsed
        .diagnostics
        .errors()
        .chain(checked.diagnostics.errors());
    let faults = errors.take(MAX_FAULTS).map(|error| {
        let at = error.labels.iter().map(|it| it.offset() as usize).max();
        let at = at.unwrap_or_default();
        let hint = match at >= source.trim_end().len() {
            _ if error.message.contains("outside a module") => {
                "Add type=\"module\" to the script tag."
            }
            true => "The script ends too soon: close each bracket and string that is open.",
            false => "Correct this line, or an unclosed bracket or string before it.",
        };
        let message = format!("Syntax error: {}", error.message);
        (
            at,
            Finding::fault(
                Check::Syntax,
                message,
                error.help.as_deref().unwrap_or(hint),
            ),
        )
    });
    let faults: Faults = faults.collect();
    if !faults.is_empty() {
        return Err(faults);
    }

    let scoping = checked.semantic.scoping();
    for (index, identifier) in flat.identifiers {
        let symbol = match identifier {
            AstKind::BindingIdentifier(it) => it.symbol_id.get(),
            AstKind::IdentifierReference(it) => it
                .reference_id
                .get()
                .and_then(|id| scoping.get_reference(id).symbol_id()),
            _ => None,
        };
        let local = symbol.filter(|it| scoping.symbol_scope_id(*it) != scoping.root_scope_id());
        flat.nodes[index].symbol = local.map(|it| it.index() as u32);
    }
    Ok(flat.nodes)
}

#[derive(Default)]
struct Flattener<'a> {
    nodes: Vec<Entry>,
    open: Vec<u32>,
    identifiers: Vec<(usize, AstKind<'a>)>,
    too_deep: Option<usize>,
}

impl<'a> Visit<'a> for Flattener<'a> {
    // Inlined, this would be copied into the walk of every kind of node.
    #[inline(never)]
    fn enter_node(&mut self, kind: AstKind<'a>) {
        let operator = match kind {
            // `a?.b` is laid out as `a.b` is.
            AstKind::ChainExpression(_) => return,
            AstKind::AssignmentExpression(it) => it.operator.as_str(),
            AstKind::BinaryExpression(it) => it.operator.as_str(),
            AstKind::LogicalExpression(it) => it.operator.as_str(),
            AstKind::UnaryExpression(it) => it.operator.as_str(),
            AstKind::UpdateExpression(it) => it.operator.as_str(),
            AstKind::VariableDeclaration(it) => it.kind.as_str(),
            AstKind::Function(it) if it.is_declaration() => "function",
            AstKind::Class(it) if it.is_declaration() => "class",
            AstKind::ObjectProperty(it) if it.computed => "[]",
            AstKind::MethodDefinition(it) if it.computed => "[]",
            AstKind::PropertyDefinition(it) if it.computed => "[]",
            AstKind::IdentifierReference(_) | AstKind::BindingIdentifier(_) => {
                self.identifiers.push((self.nodes.len(), kind));
                ""
            }
            _ => "",
        };
        let span = kind.span();
        let parent = self.open.last().copied().unwrap_or(0);
        self.open.push(self.nodes.len() as u32);
        if self.open.len() > MAX_DEPTH {
            self.too_deep.get_or_insert(span.start as usize);
        }
        self.nodes.push(Entry {
            kind: kind.ty(),
            operator,
            span: (span.start, span.end),
            parent,
            after: 0,
            symbol: None,
            live: false,
        });
    }

    #[inline(never)]
    fn leave_node(&mut self, kind: AstKind<'a>) {
        if !matches!(kind, AstKind::ChainExpression(_))
            && let Some(index) = self.open.pop()
        {
            self.nodes[index as usize].after = self.nodes.len() as u32;
        }
    }
}
