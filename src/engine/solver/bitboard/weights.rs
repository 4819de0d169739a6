use super::order::Weights;
pub const WEIGHTS: [Weights; 8] = [[
    40, 40, 60, 100, 20, 4, 4, 0, 0, 0, 0, 0, 3, 6, 3, 6, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0,
    -80,
]; 8];
