//! Canonical Huffman codes for bytes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Copy, Default)]
pub(super) struct Code {
    pub bits: usize,
    pub length: usize,
}

pub(super) struct Huffman {
    pub codes: [Code; 256],
    /// For each length from 1, how many codes have it, then their symbols in order.
    pub table: Vec<u8>,
}

impl Huffman {
    /// A code for the symbols whose count is not 0.
    pub fn new(counts: &[usize; 256]) -> Self {
        let used = (0..=255u8).filter(|&symbol| counts[usize::from(symbol)] > 0);
        let mut trees: BinaryHeap<_> =
            used.map(|symbol| Reverse((counts[usize::from(symbol)], vec![symbol]))).collect();
        let mut lengths = [0; 256];
        while let Some(Reverse((mut count, mut symbols))) = trees.pop() {
            // A lone symbol is merged with nothing, and so gets a code of one bit.
            if let Some(Reverse((other_count, others))) = trees.pop() {
                count += other_count;
                symbols.extend(others);
            }
            symbols.iter().for_each(|&symbol| lengths[usize::from(symbol)] += 1);
            if !trees.is_empty() {
                trees.push(Reverse((count, symbols)));
            }
        }

        let mut huffman = Self { codes: [Code::default(); 256], table: Vec::new() };
        let mut bits = 0;
        for length in 1..=lengths.into_iter().max().unwrap_or(0) {
            let symbols: Vec<_> =
                (0..=255u8).filter(|&symbol| lengths[usize::from(symbol)] == length).collect();
            huffman.table.push(symbols.len() as u8);
            bits <<= 1;
            for symbol in symbols {
                huffman.table.push(symbol);
                huffman.codes[usize::from(symbol)] = Code { bits, length };
                bits += 1;
            }
        }
        huffman
    }
}
