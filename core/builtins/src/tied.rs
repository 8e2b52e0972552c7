//! Builtins that `ClangBuiltin` ties to an intrinsic. No record holds their prototype, so the intrinsic's stands in.

use std::cell::OnceCell;
use std::rc::Rc;

use tdlab_intrinsics::Decoder;
use tdlab_ir::Type;
use tdlab_ir::build::{Function, Value};
use tdlab_records::{Database, Record};
use tdlab_source::{Diagnostic, limits};

use crate::Origin;
use crate::catalog::{Builtin, Catalog, Schema};
use crate::intrinsics::Intrinsics;
use crate::signature::{Immediate, Parameter, Passing, Signature};
use crate::types::{CType, Int, Number, Vector};

/// What C has in place of `x86_amx`.
const TILE: Vector = Vector { lane: Number::Int(Int::signed(32)), count: 256 };

pub fn collect(database: &Database, catalog: &mut Catalog) {
    let Some(class) = database.class("ClangBuiltin") else { return };
    let decoder = Rc::new(Decoder::new(database));
    for record in class.instances_in_definition_order() {
        match record.string("ClangBuiltinName").and_then(|name| Ok((name, record.string("TargetPrefix")?))) {
            Ok((name, _)) if name.is_empty() => {}
            Ok((name, target)) => catalog.add(Builtin {
                name: name.into_owned(),
                polymorphic_name: None,
                is_polymorphic_only: false,
                needs_prefix: false,
                record: record.id(),
                schema: Schema::Tied { target: target.into_owned(), decoder: Rc::clone(&decoder) },
                signature: OnceCell::new(),
            }),
            Err(problem) => catalog.problems.push(problem),
        }
    }
}

pub fn signature(record: Record, decoder: &Decoder) -> Result<Signature, Diagnostic> {
    let intrinsic = decoder.decode(record)?;
    let refuse = |what: String| {
        record.error(format!("`{}` {what}, so it needs C++ in Clang that tdlab does not model", intrinsic.name))
    };
    if intrinsic.overload_count() > 0 {
        return Err(refuse("is overloaded".to_owned()));
    }
    let ty = intrinsic.instantiate(&[]).map_err(|why| record.error(why))?.ty;
    if ty.is_vararg {
        return Err(refuse("takes any number of operands".to_owned()));
    }
    let in_c = |ty: &Type| c_type(ty).ok_or_else(|| refuse(format!("has the type `{ty}` in its signature")));
    let parameter = |(index, ty)| {
        let immediate = intrinsic.is_immediate(index).then(Immediate::default);
        Ok(Parameter { name: None, ty: in_c(ty)?, passing: Passing::AsIs, immediate })
    };
    let parameters = ty.parameters.iter().enumerate().map(parameter).collect::<Result<_, Diagnostic>>()?;
    Ok(Signature { result: in_c(&ty.result)?, gives_predicate: false, parameters, is_non_evaluating: false })
}

/// IR's integers have no sign, and are taken as signed.
fn c_type(ty: &Type) -> Option<CType> {
    let number = |ty: &Type| match *ty {
        Type::Int(bits) => Number::of_kind("s", bits.into()),
        Type::Float(float) if float.bits() <= 64 => Some(Number::Float(float)),
        _ => None,
    };
    match ty {
        Type::Void => Some(CType::Void),
        Type::Int(1) => Some(CType::int(Int::unsigned(1))),
        Type::X86Amx => Some(CType::Vector(TILE)),
        Type::Vector(lanes, lane) if !lanes.is_scalable && lanes.count <= limits::VECTOR_BYTES => {
            Some(CType::Vector(Vector { lane: number(lane)?, count: lanes.count }))
        }
        _ if *ty == Type::PTR => Some(CType::Void.pointer(false)),
        _ => number(ty).map(CType::Number),
    }
}

pub fn generate(
    record: Record,
    mut arguments: Vec<Value>,
    function: &mut Function<Origin>,
    intrinsics: &mut Intrinsics,
) -> Result<Value, Diagnostic> {
    let ty = intrinsics.decode(record)?.instantiate(&[]).map_err(|why| record.error(why))?.ty;
    let cast_tile = |name, value: &Value, function: &mut _, intrinsics: &mut Intrinsics| {
        let cast = intrinsics.find(name, record)?;
        intrinsics.call(function, cast, &[TILE.ir()], std::slice::from_ref(value), record)
    };
    for (argument, _) in arguments.iter_mut().zip(&ty.parameters).filter(|(_, ty)| **ty == Type::X86Amx) {
        *argument = cast_tile("x86_cast_vector_to_tile", argument, function, intrinsics)?;
    }
    let result = intrinsics.call(function, record, &[], &arguments, record)?;
    if result.ty == Type::X86Amx {
        cast_tile("x86_cast_tile_to_vector", &result, function, intrinsics)
    } else {
        Ok(result)
    }
}
