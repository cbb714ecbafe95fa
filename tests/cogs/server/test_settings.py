import pytest

from tests.cogs.world import MANAGER, MODERATOR, text


@pytest.fixture
def boss(world):
    return world.person("Boss", rights=MANAGER | MODERATOR)


async def test_new_games_follow_the_settings(world, boss):
    await world.command(boss, "settings", language="es", seconds=90)
    await world.restart()
    assert "Español · 4×4 · ⏱️ 1:30" in await world.command(boss, "boggle play")
    assert "Gusanos Traviesos" in await world.command(boss, "worms start")
    assert "**Language:** English" in await world.command(boss, "settings", clear="language")


async def test_allowed_channels(world, boss):
    allowed = world.guild.create_text_channel("allowed")
    assert allowed.mention in await world.command(boss, "settings", channel=allowed)
    for command in ("boggle play", "worms start"):
        assert f"games are played in {allowed.mention}" in await world.command(boss, command)
        assert not (await boss.slash(allowed, command)).ephemeral
    assert "**Allowed channels:** all" in await world.command(boss, "settings", channel=allowed)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("europe/madrid ", "Europe/Madrid"),
        ("Bogotá", "America/Bogota"),
        ("new york", "America/New_York"),
        ("GMT+5", "don't know"),
    ],
)
async def test_time_zones_as_people_type_them(world, boss, typed, shown):
    assert shown in await world.command(boss, "settings", timezone=typed)


async def test_time_zones_are_suggested(world, boss):
    choices = await boss.autocomplete(world.channel, "settings", "timezone", "mexico c")
    assert [choice["value"] for choice in choices] == ["America/Mexico_City"]


@pytest.mark.parametrize(
    ("command", "options", "needed"),
    [
        ("settings", {"language": "es"}, "Manage Server"),
        ("dictionary add", {"word": "zzz"}, "Manage Messages"),
    ],
)
async def test_the_bot_checks_permissions_that_the_server_has_waived(world, boss, command, options, needed):
    ana = world.person("Ana")
    published = world.env.backend.visible_commands(user_id=boss.id, channel_id=world.channel.id)
    command_id = next(int(each["id"]) for each in published if command.startswith(each["name"]))
    world.guild.set_command_permissions(command_id, {ana: True})
    assert needed in await world.command(ana, command, **options)


async def test_help_teaches_both_games_in_the_readers_language(world):
    ana = world.person("Ana", locale="es-ES")
    answer = (await ana.slash(world.channel, "help")).response
    assert "dado rojo" in text(answer)
    await world.click(ana, answer, "Gusanos")
    assert all(
        version in text(answer) for version in ("Un solo color", "Rápida", "Varios colores", "Avanzada")
    )


async def test_commands_are_published_only_when_they_have_changed(world):
    await world.restart()
    assert sum(request.method == "PUT" for request in world.env.http_requests) == 1


async def test_commands_are_offered_only_where_a_server_has_invited_the_bot(world):
    published = next(request.json for request in world.env.http_requests if request.method == "PUT")
    assert {tuple(command["integration_types"]) for command in published} == {(0,)}


async def test_zones_with_an_inverted_sign_are_not_suggested(world, boss):
    assert await boss.autocomplete(world.channel, "settings", "timezone", "GMT+2") == []
