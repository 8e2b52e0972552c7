//! How overloaded types are written into an intrinsic's name.

use tdlab_ir::{Float, Type};

/// The name that LLVM gives an intrinsic for some overloaded types.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Mangled {
    pub text: String,
    /// A struct without a name was among the types, so LLVM adds a `.N` of its own choice.
    pub takes_number: bool,
}

impl Mangled {
    /// Fails with a type for which LLVM has no suffix.
    pub fn new<'t>(base: &str, overloads: impl IntoIterator<Item = &'t Type>) -> Result<Mangled, &'t Type> {
        let mut name = Mangled { text: base.to_owned(), takes_number: false };
        for ty in overloads {
            name.text.push('.');
            name.add(ty)?;
        }
        Ok(name)
    }

    pub fn is(&self, name: &str) -> bool {
        match name.strip_prefix(&self.text) {
            Some(rest) if self.takes_number => rest.strip_prefix('.').is_some_and(is_number),
            rest => rest == Some(""),
        }
    }

    fn add<'t>(&mut self, ty: &'t Type) -> Result<(), &'t Type> {
        match ty {
            Type::Void => self.text += "isVoid",
            Type::Metadata => self.text += "Metadata",
            Type::X86Amx => self.text += "x86amx",
            Type::X86Mmx => self.text += "x86mmx",
            Type::Token | Type::Label => return Err(ty),
            Type::Int(bits) => self.text += &format!("i{bits}"),
            Type::Float(float) => self.text += float_suffix(*float),
            Type::Pointer { space, pointee } => self.enclose(&format!("p{space}"), pointee.as_deref(), "")?,
            Type::Vector(lanes, element) => {
                let scalable = if lanes.is_scalable { "nx" } else { "" };
                self.enclose(&format!("{scalable}v{}", lanes.count), [&**element], "")?;
            }
            Type::Array(count, element) => self.enclose(&format!("a{count}"), [&**element], "")?,
            Type::Struct { members, .. } => self.enclose("sl_", members, "s")?,
            Type::Named(name) => self.text += &format!("s_{name}s"),
            Type::Numbered(_) => {
                self.text += "s_s";
                self.takes_number = true;
            }
            Type::Function(function) => {
                self.enclose("f_", [&function.result], "")?;
                self.enclose("", &function.parameters, if function.is_vararg { "varargf" } else { "f" })?;
            }
            Type::Target(target) => {
                self.text += &format!("t{}", target.name);
                target.types.iter().try_for_each(|ty| self.enclose("_", [ty], ""))?;
                self.text.extend(target.numbers.iter().map(|number| format!("_{number}")));
                self.text += "t";
            }
        }
        Ok(())
    }

    fn enclose<'t>(
        &mut self,
        open: &str,
        types: impl IntoIterator<Item = &'t Type>,
        close: &str,
    ) -> Result<(), &'t Type> {
        self.text += open;
        types.into_iter().try_for_each(|ty| self.add(ty))?;
        self.text += close;
        Ok(())
    }
}

fn float_suffix(float: Float) -> &'static str {
    match float {
        Float::Half => "f16",
        Float::BFloat => "bf16",
        Float::Single => "f32",
        Float::Double => "f64",
        Float::X86Fp80 => "f80",
        Float::Fp128 => "f128",
        Float::PpcFp128 => "ppcf128",
    }
}

/// The integer or float of this suffix, which is also the name of its `ValueType`.
pub(crate) fn scalar_named(name: &str) -> Option<Type> {
    match name.strip_prefix('i') {
        Some(bits) => bits.parse().ok().filter(|bits| (1..=Type::MAX_INT_BITS).contains(bits)).map(Type::Int),
        None => Float::ALL.into_iter().find(|&float| float_suffix(float) == name).map(Type::Float),
    }
}

/// Whether llvm-tblgen takes this component of a name for an overloaded type.
pub(crate) fn reads_as_type(component: &str) -> bool {
    let after = |prefixes: &[&str]| prefixes.iter().find_map(|prefix| component.strip_prefix(prefix));
    component.contains('_')
        || after(&["i", "p"]).is_some_and(is_number)
        || after(&["a", "v", "nxv"]).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        || matches!(component, "isVoid" | "Metadata" | "x86amx")
        || scalar_named(component).is_some()
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
