//! "Did you mean".

/// Comparing takes time quadratic in the length, and nobody mistypes a name this long.
const LONGEST_NAME: usize = 200;

/// The candidate closest to `name`, if one is close enough to be a slip. The first of equals wins.
pub fn nearest<'a>(name: &[u8], candidates: impl IntoIterator<Item = &'a [u8]>) -> Option<String> {
    if name.len() > LONGEST_NAME {
        return None;
    }
    let lower = name.to_ascii_lowercase();
    let letters = letters_of(name);
    let mut allowed = (name.len() / 3).min(4);
    let mut best = None;
    for candidate in candidates {
        // An edit adds one letter and drops one at most, which rules out most names cheaply.
        if candidate == name
            || candidate.len().abs_diff(name.len()) > allowed
            || (letters ^ letters_of(candidate)).count_ones() as usize > 2 * allowed
        {
            continue;
        }
        let distance = strsim::generic_damerau_levenshtein(&lower, &candidate.to_ascii_lowercase());
        if distance <= allowed {
            best = Some(candidate);
            let Some(closer) = distance.checked_sub(1) else { break };
            allowed = closer;
        }
    }
    best.map(|name| String::from_utf8_lossy(name).into_owned())
}

fn letters_of(name: &[u8]) -> u128 {
    name.iter().fold(0, |set, byte| set | 1 << (byte.to_ascii_lowercase() & 127))
}
