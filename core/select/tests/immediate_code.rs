//! The simple forms of `ImmediateCode` follow C++, and all others are left to the user.

use tdlab_select::hooks::immediate::evaluate;

#[test]
fn simple_code_is_evaluated() {
    // An expression, a value that it accepts and one that it refuses.
    for (expression, accepted, refused) in [
        ("isInt<12>(Imm)", -2048, 2048),
        ("isUInt<5>(Imm - 1) /* a comment */", 32, 0),
        ("isUInt<64>(Imm) && Imm", -1, 0),
        ("isShiftedInt<4, 2>(Imm)", -32, 30),
        ("isShiftedUInt<4, 1 + 1>(Imm)", 60, 64),
        ("isMask_32(Imm)", -1, 0),
        ("isShiftedMask_64(Imm)", 0x70, 0x50),
        ("isPowerOf2_32(~Imm)", -3, !(1 << 32)),
        ("(uint64_t)Imm < 32", 31, -1),
        ("static_cast<int8_t>(Imm) == Imm", -128, 128),
        ("(unsigned)Imm > 7", -1, 1 << 32),
        ("uint16_t(Imm) - 1 < 0", 0, 1),
        ("Imm < 32u", -1, 32),
        ("Imm < 32ULL", 31, -1),
        ("(int)Imm < 0u + 1", 0, -1),
        ("Imm == -0x80000000", 0x8000_0000, -0x8000_0000),
        ("Imm == -2147483648", -0x8000_0000, 0x8000_0000),
        ("Imm == 010 + 0b11 * 2 % 4", 10, 12),
        ("Imm >> 1 == -1 & true", -2, -3),
        ("Imm != 0 && 8 / Imm == -2", -3, 0),
        ("!(Imm & 3) || false", 4, 5),
    ] {
        let code = format!("\n  return {expression}; // done");
        assert_eq!([accepted, refused].map(|value| evaluate(&code, value)), [Some(true), Some(false)], "{expression}");
    }
}

#[test]
fn other_code_is_not_guessed_at() {
    let deep = format!("return {}Imm{};", "(".repeat(100_000), ")".repeat(100_000));
    for code in [
        "return Subtarget->is64Bit();",
        "return false && unknown(Imm);",
        "if (Imm) return true; return false;",
        "return Imm ? 1 : 0;",
        "return Imm / 0;",
        "return 1 << 32;",
        "return --Imm;",
        "return 1.5 > Imm;",
        "return Imm",
        "",
        &deep,
    ] {
        assert_eq!(evaluate(code, 1), None, "{code:.40}");
    }
}
