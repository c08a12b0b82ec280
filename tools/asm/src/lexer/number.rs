//! Integer, fixed-point and pixel literals.

use crate::assembler::Assembler;
use crate::warnings;

/// What a run of digits and underscores held.
#[derive(Default)]
struct Run {
    digits: usize,
    ends_with_underscore: bool,
}

impl Assembler<'_> {
    /// At a decimal digit.
    #[inline]
    pub fn number(&mut self) -> i32 {
        let leading_zero = self.input.eat(b'0');
        if leading_zero {
            let radix = match self.peek_byte() {
                Some(b'x' | b'X') => 16,
                Some(b'o' | b'O') => 8,
                Some(b'b' | b'B') => 2,
                _ => 10,
            };
            if radix != 10 {
                self.input.advance();
                return self.digits(radix) as i32;
            }
        }
        let whole = self.integer(10, leading_zero);
        (if self.eat_byte(b'.') { self.fixed_point(whole) } else { whole }) as i32
    }

    #[inline]
    pub fn digits(&mut self, radix: u32) -> u32 {
        self.integer(radix, false)
    }

    pub fn starts_digits(&mut self, radix: u32) -> bool {
        self.peek_byte().is_some_and(|byte| byte == b'_' || self.digit(byte, radix).is_some())
    }

    #[inline]
    fn digit(&self, byte: u8, radix: u32) -> Option<u32> {
        let chosen = || self.settings.binary_digits.iter().position(|&digit| radix == 2 && digit == byte);
        char::from(byte).to_digit(radix).or_else(|| Some(chosen()? as u32))
    }

    #[inline]
    fn digit_run(&mut self, digit: impl Fn(&Self, u8) -> Option<u32>, mut take: impl FnMut(u32)) -> Run {
        let mut run = Run::default();
        while let Some(byte) = self.peek_byte() {
            if let Some(value) = digit(self, byte) {
                take(value);
                run = Run { digits: run.digits + 1, ends_with_underscore: false };
            } else if byte != b'_' {
                break;
            } else if std::mem::replace(&mut run.ends_with_underscore, true) {
                self.misplaced_underscore();
            }
            self.input.advance();
        }
        run
    }

    #[inline]
    fn check_run(&mut self, run: &Run, may_be_empty: bool) {
        if run.digits == 0 && !may_be_empty {
            self.token_error("this number has no digits", "write them right after the prefix");
        }
        if run.ends_with_underscore {
            self.misplaced_underscore();
        }
    }

    #[cold]
    fn misplaced_underscore(&mut self) {
        self.token_error("this number has a stray `_`", "put single underscores between digits");
    }

    #[cold]
    fn too_large(&mut self, message: &str) {
        self.at_token(|this| this.warn(warnings::LARGE_CONSTANT, || message.into()));
    }

    #[inline]
    fn integer(&mut self, radix: u32, may_be_empty: bool) -> u32 {
        let mut value = 0u64;
        let take = |digit| value = (value * u64::from(radix) + u64::from(digit)).min(1 << 32);
        let run = self.digit_run(|this, byte| this.digit(byte, radix), take);
        let Ok(value) = u32::try_from(value) else {
            self.too_large("this number does not fit in 32 bits, and counts as 0");
            return 0;
        };
        self.check_run(&run, may_be_empty);
        value
    }

    /// After the point.
    fn fixed_point(&mut self, whole: u32) -> u32 {
        const MOST_DECIMALS: usize = 9;
        if self.peek_byte() == Some(b'_') {
            self.misplaced_underscore();
        }
        let (mut numerator, mut denominator) = (0u32, 1u32);
        let take = |digit| {
            if denominator < 10u32.pow(MOST_DECIMALS as u32) {
                (numerator, denominator) = (numerator * 10 + digit, denominator * 10);
            }
        };
        let run = self.digit_run(|this, byte| this.digit(byte, 10), take);
        if run.digits > MOST_DECIMALS {
            self.too_large("only the first nine decimals of this number count");
        }
        let mut precision = self.settings.precision;
        if self.eat_byte(b'q') || self.eat_byte(b'Q') {
            self.eat_byte(b'.');
            let mut written = 0u32;
            while let Some(digit) = self.peek_byte().and_then(|byte| self.digit(byte, 10)) {
                written = written.saturating_mul(10).saturating_add(digit);
                self.input.advance();
            }
            match written {
                1..=31 => precision = written,
                _ => self
                    .token_error("this precision is out of range", "follow `q` with a number from 1 to 31"),
            }
        } else {
            self.check_run(&run, true);
        }
        if whole >> (32 - precision) != 0 {
            self.too_large("this number is too large for its precision, and counts as 0");
            return 0;
        }
        let fraction = f64::from(numerator) / f64::from(denominator) * f64::from(1u32 << precision);
        whole << precision | fraction.round() as u32
    }

    /// After a backquote: up to eight shades, as the two bytes of a tile's row.
    pub fn pixels(&mut self) -> i32 {
        let (mut planes, mut count) = (0, 0);
        let shade = |this: &Self, byte: u8| {
            (0..4).find(|&shade| {
                byte == b'0' + shade as u8 || byte == this.settings.pixel_digits[shade as usize]
            })
        };
        let take = |shade: u32| {
            count += 1usize;
            if count <= 8 {
                planes = planes << 1 | (shade & 1) | (shade & 2) << 7;
            }
        };
        let run = self.digit_run(shade, take);
        self.check_run(&run, false);
        if run.digits > 8 {
            self.too_large("only the first eight of these pixels count");
        }
        planes as i32
    }
}
