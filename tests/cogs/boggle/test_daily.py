"""The simulation begins at midnight UTC on 1 January 2026."""

from datetime import UTC, datetime

import pytest

from tests.cogs.rounds import words_on
from tests.cogs.world import MANAGER, board_in, text

HOUR, DAY = 3600, 24 * 3600


@pytest.fixture
def boss(world):
    return world.person("Boss", rights=MANAGER)


async def begin(world, person, channel=None):
    """The answer to /boggle daily, and its board if a try is running."""
    answer = (await person.slash(channel or world.channel, "boggle daily")).response
    assert answer.ephemeral
    return answer, board_in(answer)


async def play(world, person, count=2, channel=None):
    """Returns the board, the points and the summary that ends the try."""
    _, board = await begin(world, person, channel)
    words = dict(list(words_on(board).items())[:count])
    await person.send_dm(" ".join(words))
    await world.wait(184)
    return board, sum(words.values()), next(m for m in reversed(world.dms(person)) if "📅" in text(m))


async def test_everyone_gets_the_same_board_once_and_nothing_is_struck(world):
    ana, beto = world.people("Ana", "Beto")
    board, anas, summary = await play(world, ana, 3)
    assert f"{anas} points" in text(summary) and "🔥1" in text(summary)
    await world.restart()
    same_board, betos, _ = await play(world, beto, 2)
    again, new_board = await begin(world, ana)
    assert same_board == board and new_board is None
    assert f"🥇 **Ana** · {anas} points\n🥈 **Beto** · {betos} points" in text(again)
    assert not world.public() and "Nobody is here" in await world.command(ana, "leaderboard")


async def test_a_running_try_is_shown_again_and_survives_a_restart(world):
    ana = world.person("Ana")
    _, board = await begin(world, ana)
    await world.wait(100)
    assert (await begin(world, ana))[1] == board
    await world.kill()
    first, second = list(words_on(board).items())[:2]
    await ana.send_dm(first[0])
    await world.wait(100)
    await ana.send_dm(second[0])
    await world.start()
    await world.wait(5)
    assert f"**Ana** · {first[1]} points" in text((await begin(world, ana))[0])


async def test_a_try_that_was_never_shown_is_given_back(world):
    ana = world.person("Ana", accepts_dms=False)
    world.env.inject_error("POST", "/interactions/*", status=503)

    await ana.slash(world.channel, "boggle daily")
    await world.wait(200)
    assert (await begin(world, ana))[1]


async def test_it_can_be_played_with_closed_dms(world):
    shy = world.person("Shy", accepts_dms=False)
    answer, board = await begin(world, shy)
    word, points = next(iter(words_on(board).items()))
    await world.command(shy, "boggle submit", words=word)
    await world.wait(184)
    assert f"**Shy** · {points} points" in text(answer)


async def test_the_shared_line_has_no_spoilers_and_words_wait_for_the_close(world):
    ana = world.person("Ana")
    board, points, _ = await play(world, ana)
    summary, _ = await begin(world, ana)
    await world.click(ana, summary, "Share")
    shared = text(world.public()[0])
    assert f"{points} points" in shared and not any(word in shared for word in list(words_on(board))[:2])
    assert "can still be played" in text((await world.click(ana, summary, "The day's words")).response)
    await world.wait(DAY)
    assert board in text((await world.click(ana, summary, "The day's words")).response)


async def test_a_try_begun_just_before_midnight_belongs_to_its_day(world, boss):
    ana = world.person("Ana")
    await world.command(boss, "settings", daily_channel=world.channel, timezone="Europe/Madrid")
    await world.wait(23 * HOUR - 30)
    _, board = await begin(world, ana)
    await world.wait(60)
    await world.restart()
    word, points = next(iter(words_on(board).items()))
    await world.say(ana, word)
    assert not world.public()
    await world.wait(150)
    await world.restart()
    (standings,) = world.public()
    assert "2026-01-01" in text(standings) and f"**Ana** · {points} points" in text(standings)
    assert board_in((await world.click(ana, standings, "Play today's")).response) not in (None, board)


async def test_a_second_server_gives_no_second_try_but_lists_the_first(world):
    ana = world.person("Ana")
    guild, channel = world.server("Elsewhere")
    _, points, _ = await play(world, ana)
    answer, board = await begin(world, guild.add_member(ana.user), channel)
    assert board is None and f"**Ana** · {points} points" in text(answer)


async def test_words_stay_secret_while_another_server_can_play(world, boss):
    ana = world.person("Ana")
    guild, channel = world.server("Elsewhere")
    await world.command(boss, "settings", timezone="Asia/Tokyo")
    _, _, summary = await play(world, ana)
    await play(world, guild.add_member(world.person("Beto").user), channel=channel)
    await world.wait(16 * HOUR)
    assert "can still be played" in text((await world.click(ana.user, summary, "The day's words")).response)
    await world.wait(8 * HOUR)
    assert "📖" in text((await world.click(ana.user, summary, "The day's words")).response)


async def test_streaks(world):
    ana = world.person("Ana")
    for days_later, streak in [(0, 1), (1, 2), (1, 3), (2, 1)]:
        await world.wait(days_later * DAY)
        assert f"🔥{streak}" in text((await play(world, ana))[2])
    await world.wait(DAY)
    assert "Daily streak: **1 day**" in await world.command(ana, "stats")
    await world.wait(DAY)
    assert "Daily streak: **0 days**" in await world.command(ana, "stats")


@pytest.mark.parametrize(
    "zones", [("Pacific/Pago_Pago", "Pacific/Kiritimati"), ("Pacific/Kiritimati", "Pacific/Pago_Pago")]
)
async def test_a_change_of_zone_breaks_no_streak_and_grants_no_second_try(world, boss, zones):
    ana = world.person("Ana")
    await world.command(boss, "settings", timezone=zones[0])
    await world.wait(12 * HOUR)
    first, _, _ = await play(world, ana)
    await world.command(boss, "settings", timezone=zones[1])
    assert (await begin(world, ana))[1] is None
    await world.wait(DAY)
    second, _, summary = await play(world, ana)
    assert second != first and "🔥2" in text(summary)


async def test_the_day_follows_daylight_saving(world, boss):
    ana = world.person("Ana")
    await world.command(boss, "settings", timezone="Madrid")
    await world.kill()
    await world.wait(datetime(2026, 3, 29, 12, tzinfo=UTC).timestamp() - world.env.now().timestamp())
    await world.start()
    _, _, summary = await play(world, ana)
    assert f"<t:{datetime(2026, 3, 29, 22, tzinfo=UTC).timestamp():.0f}:R>" in text(summary)
