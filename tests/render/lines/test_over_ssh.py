"""Plain lines over real SSH, at tables that are shared with the other renderers."""

import asyncio
import re

import pytest

from tests.real import PATIENCE, RIGHT, Page, hosting, new_key
from tests.render.lines.readers import NOT_WORDS, Listener
from tests.rig import DUMP, GUESS


async def listener(host, name, command, **options):
    connection = await host.connect(name, new_key())
    process = await connection.create_process(host.invited(command), encoding=None, **options)
    return Listener(process.stdout, process.stdin)


@pytest.mark.parametrize("term", [None, "xterm"])
@pytest.mark.parametrize("game", [DUMP, GUESS])
async def test_a_table_is_shared_to_the_end_with_someone_who_sees_cells(tmp_path, game, term):
    with hosting(tmp_path) as host:
        ann = await host.guest("Ann", new_key())
        await ann.wait("With friends")
        code = (await ann.press(RIGHT * (game == GUESS) + "n", r"with the code +(\w{4})"))[1]
        bo = await listener(host, "Bo", f"plain {code}", term_type=term)
        await bo.hear("Waiting for Ann to start")
        bo.type("chat good luck")
        await ann.wait("Bo› good luck")
        await ann.press("\r", "h Hint")

        async def play_by_words():
            turn = r"Bo, your turn: |Pick cards|Bo, black or red\?|Bo, pass the stack"
            while "win" not in (await bo.hear(f"{turn}|(Ann|Bo) wins?"))[0]:
                await bo.say("hint", "enter plays it")
                bo.type("")

        await asyncio.gather(ann.follow_hints(), play_by_words())
        await bo.say("scoreboard", "Result")
        assert re.search("Ann (kept|said)", bo.heard)
        assert "Traceback" not in host.log


async def test_a_browser_and_plain_lines_each_read_their_own_language_at_one_table(tmp_path):
    with hosting(tmp_path, "--web-port", 0) as host:
        ann = await listener(host, "Ann", "plain", env={"LANG": "es_ES.UTF-8"})
        await ann.say("2", "Negro o Rojo .elegido")
        code = (await ann.say("n", r"entran con (\w{4})"))[1]
        french = {"Accept-Language": "ja,fr-CH;q=0.9,en;q=0.8"}
        bo = await Page.open(host.link, table=code, additional_headers=french)
        await bo.wait('"asks"')
        await bo.send("answer", bo.state["question"]["asks"], "Bo")
        await ann.hear("Bo")
        await ann.say("start", "¿negro o rojo")
        await ann.say("rojo", "Ann dijo rojo")
        await bo.wait("Ann.: rouge")


@pytest.mark.parametrize("terminal", ["-T", "-tt"])
async def test_openssh_plays_from_a_pipe_with_or_without_a_terminal(tmp_path, terminal):
    with hosting(tmp_path) as host:
        ssh = [terminal if word == "-t" else word for word in host.ssh("PubkeyAuthentication=no", "LogLevel=ERROR")]
        process = await asyncio.create_subprocess_exec(
            *ssh,
            "Ann@127.0.0.1",
            "plain",
            host.invited(GUESS),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
        )
        said, _ = await asyncio.wait_for(process.communicate(b"red\nblack\nquit\n"), PATIENCE)
        assert process.returncode == 0
        assert re.findall("Ann said (red|black)", said.decode()) == ["red", "black"]
        assert not NOT_WORDS.search(said.decode())


async def test_the_end_of_piped_input_ends_the_session_once_it_has_been_played(tmp_path):
    with hosting(tmp_path) as host:
        async with host.connect("Ann", new_key()) as connection:
            played = await connection.run(host.invited(f"plain {DUMP}"), input="draw\nkeep\ndraw\n", timeout=PATIENCE)
        assert played.exit_status == 0 and played.stdout.count("Ann drew a card") == 2
        async with host.connect("Bo", new_key()) as connection:
            refused = await connection.run(DUMP, timeout=PATIENCE)
        assert refused.exit_status == 1 and "plain after the host" in refused.stderr
