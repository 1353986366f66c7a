//! One entry point of the shaders, with its overrides set and without the code that they switch off.
//!
//! A driver would drop that code too, but only after inlining it. That would cost a software rasteriser a tenth of
//! the time from launch to the first frame.

use std::sync::OnceLock;

use naga::{
    Arena, Block, Expression, Function, Handle, Literal, Module, ShaderStage, Statement,
    back::pipeline_constants::process_overrides,
    compact::{KeepUnused, compact},
    valid::{Capabilities, ModuleInfo, ValidationFlags, Validator},
};

use crate::render::shader::{self, DepthSource};

pub(super) struct Shaders {
    pub(super) module: Module,
    info: ModuleInfo,
}

impl Shaders {
    /// Each is parsed once.
    pub(super) fn of(depth_source: DepthSource) -> &'static Self {
        static PARSED: [OnceLock<Shaders>; 2] = [const { OnceLock::new() }; 2];
        PARSED[depth_source as usize].get_or_init(|| Self::parse(depth_source))
    }

    /// The text is part of the program, and a test makes every variant of it. So this cannot fail.
    fn parse(depth_source: DepthSource) -> Self {
        let source = shader::source(depth_source);
        let module =
            naga::front::wgsl::parse_str(&source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
        // wgpu validates each variant.
        let info = Validator::new(ValidationFlags::empty(), Capabilities::default()).validate(&module);
        Self { info: info.expect("the shaders' types agree"), module }
    }

    pub(super) fn variant(&self, stage: ShaderStage, entry: &str, overrides: &[(&str, f64)]) -> Module {
        let overrides = overrides.iter().map(|(name, value)| (name.to_string(), *value)).collect();
        let processed = process_overrides(&self.module, &self.info, Some((stage, entry)), &overrides);
        let mut module = processed.expect("every override has a value").0.into_owned();
        let constant_values: Vec<_> =
            module.constants.iter().map(|(_, constant)| as_bool(&module.global_expressions[constant.init])).collect();
        let functions = module.functions.iter_mut().map(|(_, function)| function);
        for function in functions.chain(module.entry_points.iter_mut().map(|entry| &mut entry.function)) {
            let Function { body, expressions, named_expressions, .. } = function;
            // A name would keep its expression.
            named_expressions.clear();
            *body = Conditions { expressions, constant_values: &constant_values }.prune(std::mem::take(body));
        }
        compact(&mut module, KeepUnused::No);
        module
    }
}

fn as_bool(expression: &Expression) -> Option<bool> {
    if let Expression::Literal(Literal::Bool(value)) = expression { Some(*value) } else { None }
}

/// What is known of one function's conditions.
struct Conditions<'a> {
    expressions: &'a Arena<Expression>,
    /// For each constant of the module that is a `bool`.
    constant_values: &'a [Option<bool>],
}

impl Conditions<'_> {
    fn value(&self, condition: Handle<Expression>) -> Option<bool> {
        match &self.expressions[condition] {
            Expression::Constant(constant) => self.constant_values[constant.index()],
            other => as_bool(other),
        }
    }

    /// Puts the branch that is taken in place of each `if` that is known, and drops what follows a `return`.
    fn prune(&self, block: Block) -> Block {
        let mut pruned = Block::new();
        for (statement, span) in block.span_into_iter() {
            match statement {
                Statement::If { condition, accept, reject } => match self.value(condition) {
                    Some(is_true) => pruned.extend_block(self.prune(if is_true { accept } else { reject })),
                    None => pruned.push(
                        Statement::If { condition, accept: self.prune(accept), reject: self.prune(reject) },
                        span,
                    ),
                },
                other => pruned.push(other, span),
            }
            if matches!(pruned.last(), Some(Statement::Return { .. })) {
                break;
            }
        }
        pruned
    }
}
