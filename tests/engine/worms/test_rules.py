from copy import deepcopy
from random import Random

import pytest

from engine.errors import Code, RuleError
from engine.levels import Level
from engine.worms import rules
from engine.worms.state import Ending, Happening, Pace, Player, Variant
from engine.worms.view import View

# A player's id is their seat, so the last one is the youngest.
FIRST, SECOND, THIRD = range(3)


def table(variant=Variant.SAME, pace=Pace.TIMED, players=2):
    return rules.begin([Player(seat, f"p{seat}") for seat in range(players)], variant, pace, 0, Random(1))


def slid(game, now=0):
    return rules.slide_lever(game, game.turn, now, Random(0))


def holes(game, seat, *, matching):
    wanted = game.seats[seat].cards[0]
    return [hole for hole, worm in enumerate(game.apple, 1) if worm and (worm is wanted) == matching]


def doze(game):
    return rules.pass_time(game, game.idle_at)


def refusal(move, *arguments):
    with pytest.raises(RuleError) as error:
        move(*arguments)
    return error.value.code


@pytest.mark.parametrize(("players", "cards"), [(2, 10), (3, 6), (4, 5)])
def test_the_deal(players, cards):
    for variant in (Variant.DIFFERENT, Variant.ORDERED):
        assert [len(seat.cards) for seat in table(variant, players=players).seats] == [cards] * players
    for variant in (Variant.SAME, Variant.QUICK):
        hands = [seat.cards for seat in table(variant, players=players).seats]
        assert all(hand == [hand[0]] * 5 for hand in hands)
        assert len({hand[0] for hand in hands}) == players


def test_a_table_seats_two_to_four():
    assert refusal(table, Variant.SAME, Pace.TIMED, 1) is Code.TOO_FEW_PLAYERS
    assert refusal(table, Variant.SAME, Pace.TIMED, 5) is Code.TABLE_FULL


def test_the_youngest_person_starts_and_play_passes_in_order_of_joining():
    players = [Player(5, "old"), Player(9, "young"), Player(99, "computer", Level.EASY)]
    game = rules.begin(players, Variant.SAME, Pace.TIMED, 0, Random(1))
    assert [game.turn, doze(game).turn, doze(doze(game)).turn] == [1, 2, 0]


def test_each_illegal_move_is_refused_for_its_own_reason():
    game = table()
    assert refusal(rules.lift, game, SECOND, 1, 0) is Code.LEVER_FIRST
    assert refusal(rules.slide_lever, game, FIRST, 0, Random(1)) is Code.OUT_OF_TURN
    game = slid(game)
    assert refusal(slid, game) is Code.LEVER_RUNNING
    assert refusal(rules.lift, game, FIRST, 1, 0) is Code.OUT_OF_TURN
    assert refusal(rules.lift, game, 77, 1, 0) is Code.NOT_AT_TABLE
    assert refusal(rules.lift, game, SECOND, 0, 0) is Code.NO_SUCH_HOLE
    assert refusal(rules.lift, game, SECOND, 21, 0) is Code.NO_SUCH_HOLE
    match, miss = holes(game, SECOND, matching=True)[0], holes(game, SECOND, matching=False)[0]
    game = rules.lift(game, SECOND, match, 0)
    assert refusal(rules.lift, game, SECOND, miss, 1.9) is Code.HANDS_FULL
    assert refusal(rules.lift, game, SECOND, match, 2) is Code.EMPTY_HOLE
    assert refusal(rules.lift, rules.leave(game, FIRST, 2), SECOND, miss, 3) is Code.GAME_OVER


def test_a_miss_is_shown_for_two_seconds_and_does_not_end_the_turn():
    game = slid(table())
    miss = holes(game, SECOND, matching=False)[0]
    game = rules.lift(game, SECOND, miss, 1)
    assert View.of(rules.pass_time(game, 2.9)).lifted == {miss: game.apple[miss - 1]}
    assert rules.next_deadline(game) == 3
    after = View.of(rules.pass_time(game, 3))
    assert (after.lifted, after.turn, after.running) == ({}, SECOND, True)


def test_the_lever_gives_six_to_eight_seconds_or_two_to_four_lifts():
    timed = [rules.slide_lever(table(), SECOND, 0, Random(seed)) for seed in range(30)]
    relaxed = [rules.slide_lever(table(pace=Pace.RELAXED), SECOND, 0, Random(seed)) for seed in range(30)]
    assert all(
        rules.pass_time(game, 5.99).running and rules.pass_time(game, 8).turn == FIRST for game in timed
    )
    assert {game.lifts_left for game in relaxed} == {2, 3, 4}


def test_a_relaxed_turn_ends_with_its_last_lift_whose_tail_shows_until_the_next_move():
    game = slid(table(pace=Pace.RELAXED))
    for number, miss in enumerate(holes(game, SECOND, matching=False)[: game.lifts_left]):
        assert game.turn == SECOND
        game = rules.lift(game, SECOND, miss, 100 * number)
    later = game.last_move.at + 100
    assert (game.turn, game.running) == (FIRST, False)
    assert list(View.of(rules.pass_time(game, later)).lifted) == [miss]
    assert View.of(slid(game, later)).lifted == {}


def test_quick_is_always_timed_and_the_first_to_reach_a_worm_gets_it():
    game = slid(table(Variant.QUICK, Pace.RELAXED))
    assert game.pace is Pace.TIMED
    hole = holes(game, SECOND, matching=True)[0]
    game = rules.lift(game, FIRST, hole, 1)
    assert refusal(rules.lift, game, SECOND, hole, 1) is Code.WORM_IS_UP
    assert rules.lift(game, SECOND, hole, 3).seats[SECOND].covered[0]


def test_in_quick_anyone_but_the_last_to_do_so_slides_the_lever():
    game = slid(table(Variant.QUICK, players=3))
    assert refusal(rules.slide_lever, game, THIRD, 9, Random(1)) is Code.OUT_OF_TURN
    assert all(rules.slide_lever(game, other, 9, Random(1)).running for other in (FIRST, SECOND))


@pytest.mark.parametrize(("pace", "seconds"), [(Pace.TIMED, 60), (Pace.RELAXED, 300)])
def test_an_idle_player_loses_the_turn(pace, seconds):
    game = table(pace=pace)
    assert rules.pass_time(game, seconds - 1).turn == SECOND
    game = rules.pass_time(game, seconds)
    assert (game.turn, game.last_move.happening) == (FIRST, Happening.DOZED)


def take_a_turn(game):
    game = slid(game, game.idle_at - 1)
    return rules.pass_time(game, game.lever_stops_at)


def test_three_lost_turns_in_a_row_hand_over_a_win_that_does_not_count():
    game = take_a_turn(doze(take_a_turn(doze(table()))))
    ended = doze(game)
    assert (ended.ending, ended.winner, ended.counts) == (Ending.LAST_ONE_LEFT, FIRST, False)
    woke_up = take_a_turn(take_a_turn(game))
    assert doze(woke_up).ending is None


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_table_where_nobody_plays_closes_without_a_winner(players):
    game = table(players=players)
    for _ in range(3 * players):
        game = doze(game)
    assert (game.ending, game.winner, rules.next_deadline(game)) == (Ending.ABANDONED, None, None)


def test_leaving_passes_the_turn_and_the_seat_is_skipped_from_then_on():
    game = rules.leave(slid(table(players=3)), THIRD, 1)
    assert (game.turn, game.running, doze(doze(game)).turn) == (FIRST, False, FIRST)
    assert refusal(rules.leave, game, THIRD, 2) is Code.NOT_AT_TABLE


def test_computers_do_not_play_on_by_themselves():
    players = [Player(7, "person"), Player(1, "one", Level.EASY), Player(2, "other", Level.EASY)]
    game = rules.begin(players, Variant.SAME, Pace.TIMED, 0, Random(1))
    assert rules.leave(game, 7, 1).ending is Ending.ABANDONED


def test_a_timed_turn_cut_short_is_given_again_with_its_matches_kept():
    game = slid(table())
    game = rules.lift(game, SECOND, holes(game, SECOND, matching=True)[0], 1)
    before = deepcopy(game)
    resumed = rules.pass_time(rules.resume(game, 1000), 1059)
    assert (resumed.turn, resumed.running, resumed.seats[SECOND].covered[0]) == (SECOND, False, True)
    assert slid(resumed, 1059).running
    assert game == before


def test_a_relaxed_turn_goes_on_after_a_break_and_nobody_is_idle_for_it():
    game = slid(table(pace=Pace.RELAXED))
    resumed = rules.pass_time(rules.resume(game, 1000), 1299)
    assert (resumed.turn, resumed.lifts_left) == (SECOND, game.lifts_left)


def test_a_turn_is_not_given_again_to_someone_who_has_left():
    game = rules.leave(slid(table(Variant.QUICK, players=3)), THIRD, 1)
    assert game.running
    assert rules.resume(game, 1000).turn == FIRST


def test_a_tail_that_was_shown_late_stays_up_longer():
    game = rules.keep_up(rules.lift(slid(table()), SECOND, 1, 0), [1], until=5)
    assert [list(View.of(rules.pass_time(game, now)).lifted) for now in (4.9, 5)] == [[1], []]
