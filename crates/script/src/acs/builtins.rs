//! The built-in functions that need no map: waits, scripts by name, and arithmetic.

use std::{
    f64::consts::TAU,
    ops::ControlFlow::{Break, Continue},
};

use wadscope_wad::acs::{Answer, Arguments, Builtin, Control, Engine, Script, Yield};

use super::{
    Fault,
    thread::Wait,
    turn::{Flow, Turn},
};
use crate::math::fixed::{self, FRACUNIT};

impl<E: Engine> Turn<'_, E> {
    pub(super) fn builtin(&mut self, builtin: Builtin, values: &[i32], yields: Yield) -> Result<Flow, Fault> {
        let args = Arguments::new(values, &self.machine.strings);
        if let Some(control) = Control::of_builtin(builtin) {
            let mut special_args = args.integers(0);
            special_args[0] = self.script_named(args);
            return self.special(control.special(), special_args, yields);
        }
        if let Some(wait) = self.wait(builtin, args) {
            return Ok(if wait == Wait::Nothing { Continue(()) } else { Break(Some(wait)) });
        }
        let [first, second] = args.integers(0);
        let result = match builtin {
            Builtin::Random => self.machine.random.i32(first.min(second)..=first.max(second)),
            Builtin::Timer => self.machine.time as i32,
            Builtin::SetResultValue => std::mem::replace(&mut self.context.result, first),
            _ => match self.text_function(builtin, values)? {
                Some(result) => result,
                None => self.other_function(builtin, values)?,
            },
        };
        self.pay_for_call()?;
        self.context.push_if(yields, result)?;
        Ok(Continue(()))
    }

    fn script_named(&self, args: Arguments) -> i32 {
        self.program.number_of(&args.name(0)).unwrap_or(Script::UNKNOWN_NAME)
    }

    /// `None` for a function that is no wait.
    fn wait(&self, builtin: Builtin, args: Arguments) -> Option<Wait> {
        let for_script = |number| self.machine.next_wait(Wait::StartOf(number));
        Some(match (builtin, args.integer(0)) {
            (Builtin::Delay, ..=0) => Wait::Nothing,
            (Builtin::Delay, tics) => Wait::Time(self.machine.time.saturating_add(tics as u32)),
            (Builtin::TagWait, tag) => Wait::Tag(tag),
            (Builtin::PolyWait, number) => Wait::Polyobject(number),
            (Builtin::ScriptWait, number) => for_script(number),
            (Builtin::NamedScriptWait, _) => for_script(self.script_named(args)),
            _ => return None,
        })
    }

    fn other_function(&mut self, builtin: Builtin, values: &[i32]) -> Result<i32, Fault> {
        let args = Arguments::new(values, &self.machine.strings);
        match arithmetic(builtin, args).or_else(|| self.engine.builtin(builtin, args, &mut self.context.activator)) {
            Some(Answer::Number(number)) => Ok(number),
            Some(Answer::Text(text)) => self.machine.strings.add(text.as_bytes()),
            None => {
                self.machine.messages.ignore(&builtin.to_string());
                if builtin.yields_string() { self.machine.strings.add(b"") } else { Ok(0) }
            }
        }
    }
}

/// Angles are fractions of a turn.
fn arithmetic(builtin: Builtin, args: Arguments) -> Option<Answer> {
    let whole = args.integer(0);
    let [x, y] = [0, 1].map(|index| args.fixed(index));
    Some(match builtin {
        Builtin::Sin => Answer::fixed((x * TAU).sin()),
        Builtin::Cos => Answer::fixed((x * TAU).cos()),
        Builtin::VectorAngle => Answer::fixed((y.atan2(x) / TAU).rem_euclid(1.0)),
        Builtin::VectorLength => Answer::fixed(x.hypot(y)),
        Builtin::FixedSqrt => Answer::fixed(x.max(0.0).sqrt()),
        Builtin::Sqrt => whole.max(0).isqrt().into(),
        Builtin::Floor => fixed::floor(whole).into(),
        Builtin::Round => fixed::floor(whole.wrapping_add(FRACUNIT / 2)).into(),
        // ZDoom's goes up from a whole number too.
        Builtin::Ceil => fixed::floor(whole).wrapping_add(FRACUNIT).into(),
        _ => return None,
    })
}
