use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::Game;

/// The class that `Thing_Spawn` and `ThingCount` mean by a number.
pub fn spawn_class(game: Game, number: i32) -> Option<&'static str> {
    static ROWS: LazyLock<FxHashMap<i32, Vec<&str>>> = LazyLock::new(|| {
        let row = |line: &'static str| {
            let mut cells = line.split('\t');
            Some((cells.next()?.parse().ok()?, cells.collect()))
        };
        include_str!("../../../../assets/tables/spawn-numbers.tsv").lines().filter_map(row).collect()
    });
    ROWS.get(&number)?.get(game as usize).copied().filter(|class| *class != "-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_game_has_its_own_class_for_a_number() {
        let classes = [Game::Doom, Game::Heretic, Game::Hexen, Game::Srb2].map(|game| spawn_class(game, 1));
        assert_eq!(classes, [Some("ShotgunGuy"), Some("Clink"), Some("Centaur"), None]);
        assert_eq!(spawn_class(Game::Doom, 0), None);
    }
}
