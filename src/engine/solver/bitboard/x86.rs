//! The builds of the kernel for AVX2 and AVX-512, and the check that the processor has them.
//!
//! SAFETY, for every block here: the vector types are private, and only the kernels in this file
//! use them, each of which is returned only after its instructions were detected. Loads and stores
//! go through a slice that was first cut to the register's length.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, ControlFlow, Not};

use super::children::Children;
use super::halves::VectorWord;
use super::kernel::{self, Kernel};
use super::lanes::{Counts, Lanes};
use super::layout::Layout;
use super::node::Node;

/// The builds for the stride `S` that this processor can run, the fastest first.
pub fn kernels<W: VectorWord, const S: u64>() -> impl Iterator<Item = Kernel<W>> {
    let has_avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1");
    let has_avx512 = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw");
    let avx512 = (has_avx2 && has_avx512).then(|| unsafe { avx512::<W, S>() });
    let avx2 = has_avx2.then(|| unsafe { avx2::<W, S>() });
    avx512.into_iter().chain(avx2)
}

/// Defines a function that returns the kernel for a vector type. Calling it needs the features.
macro_rules! vector_kernel {
    ($name:ident, $lanes:ident, $features:literal) => {
        #[target_feature(enable = $features)]
        fn $name<W: VectorWord, const S: u64>() -> Kernel<W> {
            #[target_feature(enable = $features)]
            fn expand<W: VectorWord, const S: u64>(
                layout: &Layout<W>,
                node: &Node<W>,
                target: i32,
                children: &mut Children<W>,
            ) -> ControlFlow<i32, i32> {
                kernel::expand::<W::In<$lanes>, S>(layout, node, target, children)
            }
            Kernel {
                expand: expand::<W, S>,
            }
        }
    };
}

vector_kernel!(avx512, Avx512, "avx512f,avx512bw,bmi1");
vector_kernel!(avx2, Avx2, "avx2,bmi1");

/// Four boards in one register.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// Eight boards in one register.
#[derive(Clone, Copy)]
struct Avx512(__m512i);

/// The number of set bits in each value of half a byte, as the two words of a shuffle table.
/// `count` looks up both halves of each byte and sums them: `1011_0001` gives 3 + 1.
const NIBBLE_COUNTS: [i64; 2] = [0x0302_0201_0201_0100, 0x0403_0302_0302_0201];
/// The low half of every byte.
const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

/// Implements the bit operators for a vector type.
macro_rules! operators {
    ($lanes:ident, $($name:ident $method:ident $intrinsic:ident),*) => {
        $(impl $name for $lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        })*

        impl Not for $lanes {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u64::MAX)
            }
        }
    };
}

operators!(Avx2, BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);
operators!(Avx512, BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512);

impl Avx2 {
    /// All ones in each lane that is zero.
    #[inline(always)]
    fn zero_lanes(self) -> Self {
        Self(unsafe { _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()) })
    }
}

#[rustfmt::skip]
impl Counts for Avx2 {
    #[inline(always)] fn plus(self, other: Self) -> Self { Self(unsafe { _mm256_add_epi64(self.0, other.0) }) }
    #[inline(always)] fn times(self, weight: i64) -> Self { Self(unsafe { _mm256_mul_epi32(self.0, _mm256_set1_epi64x(weight)) }) }
}

#[rustfmt::skip]
impl Lanes for Avx2 {
    type Word = u64;
    type Counts = Self;
    const COUNT: usize = 4;

    #[inline(always)] fn splat(word: u64) -> Self { Self(unsafe { _mm256_set1_epi64x(word as i64) }) }
    #[inline(always)] fn load(words: &[u64]) -> Self { Self(unsafe { _mm256_loadu_si256(words[..4].as_ptr().cast()) }) }
    #[inline(always)] fn store(self, words: &mut [u64]) { unsafe { _mm256_storeu_si256(words[..4].as_mut_ptr().cast(), self.0) } }
    #[inline(always)] fn shl(self, bits: u64) -> Self { Self(unsafe { _mm256_sllv_epi64(self.0, Self::splat(bits % 64).0) }) }
    #[inline(always)] fn shr(self, bits: u64) -> Self { Self(unsafe { _mm256_srlv_epi64(self.0, Self::splat(bits % 64).0) }) }
    #[inline(always)] fn minus(self, other: Self) -> Self { Self(unsafe { _mm256_sub_epi64(self.0, other.0) }) }
    #[inline(always)] fn folded(self) -> Self { self }
    #[inline(always)] fn of_counts(counts: Self) -> Self { counts }
    #[inline(always)] fn where_any(self, test: Self) -> Self { self & !test.zero_lanes() }
    #[inline(always)] fn where_none(self, test: Self) -> Self { self & test.zero_lanes() }
    #[inline(always)] fn occupied_lanes(self) -> u64 { unsafe { _mm256_movemask_pd(_mm256_castsi256_pd(self.zero_lanes().0)) as u64 ^ 0xf } }

    #[inline(always)]
    fn count(self) -> Self {
        let (nibbles, [low, high]) = (Self::splat(LOW_NIBBLES), NIBBLE_COUNTS);
        unsafe {
            let table = _mm256_set_epi64x(high, low, high, low);
            let lows = _mm256_shuffle_epi8(table, (self & nibbles).0);
            let highs = _mm256_shuffle_epi8(table, (self.shr(4) & nibbles).0);
            Self(_mm256_sad_epu8(_mm256_add_epi8(lows, highs), _mm256_setzero_si256()))
        }
    }
}

#[rustfmt::skip]
impl Counts for Avx512 {
    #[inline(always)] fn plus(self, other: Self) -> Self { Self(unsafe { _mm512_add_epi64(self.0, other.0) }) }
    #[inline(always)] fn times(self, weight: i64) -> Self { Self(unsafe { _mm512_mul_epi32(self.0, _mm512_set1_epi64(weight)) }) }
}

#[rustfmt::skip]
impl Lanes for Avx512 {
    type Word = u64;
    type Counts = Self;
    const COUNT: usize = 8;

    #[inline(always)] fn splat(word: u64) -> Self { Self(unsafe { _mm512_set1_epi64(word as i64) }) }
    #[inline(always)] fn load(words: &[u64]) -> Self { Self(unsafe { _mm512_loadu_si512(words[..8].as_ptr().cast()) }) }
    #[inline(always)] fn store(self, words: &mut [u64]) { unsafe { _mm512_storeu_si512(words[..8].as_mut_ptr().cast(), self.0) } }
    #[inline(always)] fn shl(self, bits: u64) -> Self { Self(unsafe { _mm512_sllv_epi64(self.0, Self::splat(bits % 64).0) }) }
    #[inline(always)] fn shr(self, bits: u64) -> Self { Self(unsafe { _mm512_srlv_epi64(self.0, Self::splat(bits % 64).0) }) }
    #[inline(always)] fn minus(self, other: Self) -> Self { Self(unsafe { _mm512_sub_epi64(self.0, other.0) }) }
    #[inline(always)] fn folded(self) -> Self { self }
    #[inline(always)] fn of_counts(counts: Self) -> Self { counts }
    #[inline(always)] fn where_any(self, test: Self) -> Self { Self(unsafe { _mm512_maskz_mov_epi64(_mm512_test_epi64_mask(test.0, test.0), self.0) }) }
    #[inline(always)] fn where_none(self, test: Self) -> Self { Self(unsafe { _mm512_maskz_mov_epi64(_mm512_testn_epi64_mask(test.0, test.0), self.0) }) }
    #[inline(always)] fn occupied_lanes(self) -> u64 { unsafe { _mm512_test_epi64_mask(self.0, self.0) }.into() }

    #[inline(always)]
    fn count(self) -> Self {
        let (nibbles, [low, high]) = (Self::splat(LOW_NIBBLES), NIBBLE_COUNTS);
        unsafe {
            let table = _mm512_set4_epi64(high, low, high, low);
            let lows = _mm512_shuffle_epi8(table, (self & nibbles).0);
            let highs = _mm512_shuffle_epi8(table, (self.shr(4) & nibbles).0);
            Self(_mm512_sad_epu8(_mm512_add_epi8(lows, highs), _mm512_setzero_si512()))
        }
    }
}
