//! The plural rule that a new file gets for its language.

pub(crate) const ENGLISH_RULE: &str = "nplurals=2; plural=(n != 1);";

/// Language codes, and their rule for whole numbers.
const RULES: &[(&str, &str)] = &[
    (
        "af az bg ca da de el en eo es et eu fi fo fy gl he hu it ka kk ky lb ml mn mr nb ne nl nn no pt sq sv sw ta te \
         tr ur uz",
        ENGLISH_RULE,
    ),
    ("id ja jv km ko lo ms my th vi yue zh", "nplurals=1; plural=0;"),
    ("am bn fa fil fr gu hi hy kn oc pa pt_BR si tl zu", "nplurals=2; plural=(n > 1);"),
    ("is mk", "nplurals=2; plural=(n%10!=1 || n%100==11);"),
    (
        "be bs hr ru sr uk",
        "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);",
    ),
    ("cs sk", "nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);"),
    ("pl", "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);"),
    ("lt", "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2);"),
    ("lv", "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n != 0 ? 1 : 2);"),
    ("ro", "nplurals=3; plural=(n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2);"),
    ("sl", "nplurals=4; plural=(n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3);"),
    ("ga", "nplurals=5; plural=(n==1 ? 0 : n==2 ? 1 : n>=3 && n<=6 ? 2 : n>=7 && n<=10 ? 3 : 4);"),
    ("cy", "nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n==3 ? 3 : n==6 ? 4 : 5);"),
    (
        "ar",
        "nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5);",
    ),
];

/// A code as gettext spells it: `pt-br` is `pt_BR`, and `zh-hans` is `zh_Hans`.
pub(crate) fn gettext_code(language: &str) -> String {
    let spell = |(index, part): (usize, &str)| match part.split_at_checked(1) {
        _ if index == 0 => part.to_lowercase(),
        _ if part.len() == 2 => part.to_uppercase(),
        Some((first, rest)) if part.len() == 4 => first.to_uppercase() + &rest.to_lowercase(),
        _ => part.into(),
    };
    let language = language.replace(char::is_control, "");
    language.trim().split(['-', '_']).enumerate().map(spell).collect::<Vec<_>>().join("_")
}

/// The rule of a region's own, or else of its language.
pub(crate) fn plural_forms(language: &str) -> Option<&'static str> {
    let find = |code: &str| RULES.iter().find(|(codes, _)| codes.split(' ').any(|known| known == code));
    let code = gettext_code(language);
    find(&code).or_else(|| find(code.split(['_', '@', '.']).next()?)).map(|(_, rule)| *rule)
}

#[test]
fn every_rule_is_one_that_a_file_may_have() {
    for (codes, rule) in RULES {
        let rule = crate::PluralRule::parse(rule).unwrap();
        assert!(
            (0..rule.forms() as u8).all(|form| rule.table().contains(&form)),
            "{codes} has an unused form"
        );
    }
}
